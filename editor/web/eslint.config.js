import js from "@eslint/js";

// The type checker finds what is undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
