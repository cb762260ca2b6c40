// The scripts of web pages follow the JavaScript SDK's rules, and use its tools.
import shared from "../clients/js/eslint.config.js";
import globals from "../clients/js/node_modules/globals/index.js";

export default [
  { ignores: ["**/testdata/", "**/templates/"] },
  ...shared,
  { languageOptions: { globals: globals.browser } },
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
