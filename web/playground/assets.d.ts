// tools/build/site.js loads these as text.
declare module "example:*" {
  const text: string;
  export default text;
}
