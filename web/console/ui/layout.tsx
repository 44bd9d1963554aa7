// What pages are made of.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Loaded } from "../api.ts";
import { explain } from "../errors.ts";
import { link, route } from "../route.ts";
import { Icon, type IconName } from "./icons.tsx";

export interface Parent {
  children?: ComponentChildren;
}

interface PageProps extends Parent {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  back?: readonly [path: string, label: string];
  tabs?: readonly (readonly [path: string, label: string])[];
}

export function Page({ title, about, actions, back, tabs, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    document.title = `${title} · easefit`;
  }, [title]);
  return (
    <>
      <div class="page-head">
        {back && (
          <a class="button quiet square" href={link(back[0])} aria-label={`Back to ${back[1]}`}>
            <Icon name="back" />
          </a>
        )}
        <div class="grow">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p class="soft">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </div>
      {tabs && (
        <nav class="tabs" aria-label={title}>
          {tabs.map(([path, label]) => (
            <a key={path} href={link(path)} aria-current={route().path === path ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      )}
      {children}
    </>
  );
}

export function Card({ title, about, actions, children }: Pick<PageProps, "title" | "about" | "actions" | "children">) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-head">
        <div class="grow">
          <h2 id={id}>{title}</h2>
          {about && <p class="soft">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

export const Badge = ({ tone = "plain", children }: Parent & { tone?: Tone }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Empty = ({ icon, title, children }: Parent & { icon: IconName; title: string }) => (
  <div class="empty">
    <Icon name={icon} />
    <p class="strong">{title}</p>
    {children}
  </div>
);

export const Stat = ({ label, value, href, children }: Parent & { label: string; value: string; href?: string }) => {
  const Tag = href ? "a" : "div";
  return (
    <Tag class="stat" href={href}>
      <span class="soft">{label}</span>
      <b>{value}</b>
      {children && <span class="soft">{children}</span>}
    </Tag>
  );
};

const MOST_LINES = 8;

/** Short lists are shown whole, and the rest of a long one is a click away. */
export function Lines({ lines }: { lines: string[] }) {
  const list = (some: string[]) => (
    <ul>
      {some.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
  if (lines.length < 2) return lines.length ? <p>{lines[0]}</p> : null;
  return (
    <>
      {list(lines.slice(0, MOST_LINES))}
      {lines.length > MOST_LINES && (
        <details>
          <summary>{lines.length - MOST_LINES} more</summary>
          {list(lines.slice(MOST_LINES))}
        </details>
      )}
    </>
  );
}

export const Callout = ({ tone, children, action }: Parent & { tone: Tone; action?: ComponentChildren }) => (
  <div class={`callout ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    <Icon name={tone === "good" ? "tick" : "alert"} />
    <div class="grow">{children}</div>
    {action}
  </div>
);

export const Problem = ({ error, retry }: { error?: unknown; retry?: () => void }) =>
  error ? (
    <Callout
      tone="bad"
      action={
        retry && (
          <button type="button" onClick={retry}>
            Try again
          </button>
        )
      }
    >
      <Lines lines={explain(error)} />
    </Callout>
  ) : null;

export const Skeleton = () => (
  <div class="skeleton" role="status" aria-label="Loading">
    <i />
    <i />
    <i />
  </div>
);

/** Shows what was loaded, dimmed while a newer answer is on its way. After a failure it shows only that. */
export function Await<Value>({
  loaded,
  children,
}: {
  loaded: Loaded<Value>;
  children(value: Value): ComponentChildren;
}) {
  if (loaded.error) return <Problem error={loaded.error} retry={loaded.retry} />;
  if (loaded.value === undefined) return <Skeleton />;
  return (
    <div class="stack" aria-busy={loaded.isStale}>
      {children(loaded.value)}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  wide,
  children,
}: Parent & { title: string; onClose(): void; wide?: boolean }) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const isShown = useRef(true);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => {
      isShown.current = false;
      element?.close(); // which returns the focus to what opened it
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={id}
      onClose={() => isShown.current && onClose()}
    >
      <div class="card-head">
        <h2 id={id} class="grow">
          {title}
        </h2>
        <button type="button" class="quiet square" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}
