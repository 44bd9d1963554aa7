// What JSX compiles to. The build injects these, as plain calls are smaller than those of Preact's automatic runtime.

export { Fragment, h } from "preact";
