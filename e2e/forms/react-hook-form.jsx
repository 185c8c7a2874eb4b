import { standardSchemaResolver } from "@hookform/resolvers/standard-schema";
import { compile } from "json-gatehouse/validate";
import { createRoot } from "react-dom/client";
import { get, useForm } from "react-hook-form";
import { BLANK, NAMES, schema, submitted } from "./schema.js";

const resolver = standardSchemaResolver(compile(schema, { coerce: "form" }));

function App() {
  const { register, handleSubmit, formState } = useForm({ resolver, defaultValues: BLANK });
  return (
    <form onSubmit={handleSubmit(submitted)}>
      {NAMES.map((name) => (
        <p key={name}>
          <input {...register(name)} />
          <span data-error-for={name}>{get(formState.errors, name)?.message}</span>
        </p>
      ))}
      <button type="submit">Send</button>
    </form>
  );
}

createRoot(document.querySelector("main")).render(<App />);
