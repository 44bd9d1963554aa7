// A table of fields, which the keyboard moves through as it would a spreadsheet.

import type { Parent } from "./layout.tsx";
import { Scroll } from "./table.tsx";

const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

function move(event: KeyboardEvent) {
  const [cell, step] = [event.target instanceof HTMLInputElement && event.target.closest("td"), STEPS[event.key]];
  if (!cell || !step || event.isComposing) return;
  event.preventDefault();
  const row = cell.closest("table")?.rows[(cell.closest("tr")?.rowIndex ?? 0) + step];
  const next = row?.cells[cell.cellIndex]?.querySelector("input");
  next?.focus();
  next?.select();
}

export const Sheet = ({ label, look, children }: Parent & { label: string; look: "cells" | "figures" }) => (
  <Scroll label={label}>
    <table class={`sheet ${look}`} onKeyDown={move}>
      {children}
    </table>
  </Scroll>
);
