export const orderSchema = `{
  "type": "object",
  "required": ["id", "email", "items"],
  "additionalProperties": false,
  "properties": {
    "id": { "type": "string", "pattern": "^ord_\\\\d+$" },
    "email": { "type": "string", "format": "email" },
    "shipping": { "enum": ["standard", "express"] },
    "items": {
      "type": "array",
      "minItems": 1,
      "items": {
        "type": "object",
        "required": ["sku", "quantity", "price"],
        "properties": {
          "sku": { "type": "string", "minLength": 3 },
          "quantity": { "type": "integer", "minimum": 1 },
          "price": { "type": "number", "minimum": 0 }
        }
      }
    }
  }
}`;
