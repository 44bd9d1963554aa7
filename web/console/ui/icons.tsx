const PATHS = {
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  charts: "M3 7h18v10H3zM7.5 7v4M12 7v5.5M16.5 7v4",
  products: "M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5h.01",
  fit: "M9 4L3 7l2 4.5 2.5-1V20h9v-9.5l2.5 1L21 7l-6-3a3 3 0 0 1-6 0z",
  results: "M4 4v16h16M8 15l4-5 3 3 5-7",
  setup: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  back: "M19 12H5M11 6l-6 6 6 6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  alert: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8v5M12 16.5h.01",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
