import { bindForm } from "json-gatehouse/form";
import { schema, submitted } from "./schema.js";

document.querySelector("main").innerHTML = `<form>
  <label>Email <input name="email" aria-describedby="hint"></label> <small id="hint">We write rarely.</small>
  <label>Age <input name="age" type="number"></label>
  <label>Postcode <input name="address.zip"></label>
  <button type="submit">Send</button> <button type="reset">Clear</button>
</form>`;
globalThis.bound = bindForm(document.forms[0], schema, { onSubmit: submitted });
