import { useForm } from "@tanstack/react-form";
import { compile } from "json-gatehouse/validate";
import { createRoot } from "react-dom/client";
import { BLANK, NAMES, schema, submitted } from "./schema.js";

const validator = compile(schema, { coerce: "form" });

function App() {
  const form = useForm({
    defaultValues: BLANK,
    validators: { onChange: validator },
    onSubmit: ({ value }) => submitted(validator.read(value).value),
  });
  function submit(event) {
    event.preventDefault();
    form.handleSubmit();
  }
  return (
    <form onSubmit={submit}>
      {NAMES.map((name) => (
        <form.Field key={name} name={name}>
          {({ state, handleChange }) => (
            <p>
              <input name={name} value={state.value} onChange={(event) => handleChange(event.target.value)} />
              <span data-error-for={name}>{state.meta.errors[0]?.message}</span>
            </p>
          )}
        </form.Field>
      ))}
      <button type="submit">Send</button>
    </form>
  );
}

createRoot(document.querySelector("main")).render(<App />);
