/** The text of the Mind Module, which whoever runs first-example.js provides. */
declare const text: string;
