// The part of Papa Parse that the console uses. Its published types would bring Node's globals with them.

declare module "papaparse" {
  const Papa: {
    parse(
      text: string,
      options: { delimiter?: string; preview?: number; skipEmptyLines?: boolean },
    ): { data: string[][]; errors: { row?: number }[]; meta: { delimiter: string } };
    unparse(rows: unknown[][], options: { delimiter?: string; escapeFormulae?: RegExp }): string;
  };
  export default Papa;
}
