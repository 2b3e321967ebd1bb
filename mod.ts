export { InputError, Refusal } from "./lib/errors.ts";
