import Form from "@rjsf/core/lib/components/Form.js";
import { createValidator } from "json-gatehouse/rjsf";
import { createRoot } from "react-dom/client";
import { schema, submitted } from "./schema.js";

createRoot(document.querySelector("main")).render(
  <Form
    schema={schema}
    validator={createValidator()}
    noHtml5Validate
    onError={() => {}}
    onSubmit={({ formData }) => submitted(formData)}
  />,
);
