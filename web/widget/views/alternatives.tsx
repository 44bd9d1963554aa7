// Products of the same sort that fit and can be bought, for when this one does not.

import { useAnswer } from "../../base/answer.ts";
import { isRefusal, type Schema } from "../../base/api.ts";
import type { Alternative } from "../page.ts";
import { optionsToMatch, stockOf, valuesFor } from "../pickers/picker.ts";
import { type Session, useWidget } from "../session.ts";
import { Button } from "./parts.tsx";

const OFFERED = 3;
const MOST_CHECKED = 8; // on Shopify, each costs two requests

async function thoseThatFit({ shopper: { call }, page, request, guide: own }: Session) {
  const byId = new Map(page.alternatives.slice(0, 100).map((one) => [one.id, one]));
  const guideOf = (id: string, body: Schema["ProductPage"]) => call("post", "/v1/guides/{product}", { id, body });
  const { alike } = await guideOf(own.product, { others: [...byId.keys()] });
  if (!alike.length) return [];
  const { product, in_stock, skip, ...asking } = request;
  const body = { ...asking, skip_unknown: true, products: alike.map((id) => ({ id, in_stock: byId.get(id)?.stock })) };
  const { products } = await call("post", "/v1/rankings", { body }).catch((error) => {
    if (!isRefusal(error, "bad_signature")) throw error;
    return call("post", "/v1/rankings", { body: { ...body, customer: undefined } });
  });
  const found: (Alternative & { size?: string })[] = [];
  for (const { product: id, size } of products.slice(0, MOST_CHECKED)) {
    const one = byId.get(id);
    if (!one || !size || found.length === OFFERED) continue;
    if (!page.platform || !one.url) found.push({ ...one, size });
    else {
      const picker = await page.platform.pickerAt(one.url);
      const guide = await guideOf(id, { options: optionsToMatch(picker), region: page.region });
      if (stockOf(guide, picker)?.includes(size))
        found.push({ ...one, size: valuesFor(size, guide, picker)?.join(" / ") ?? size });
    }
  }
  return found;
}

const isWebAddress = (url = "") => /^(https?:\/\/|\/)/.test(url);

export function Alternatives() {
  const session = useWidget();
  const { say, page } = session;
  const question = page.alternatives.length ? [session.request, page.alternatives] : null;
  const { value, error, retry } = useAnswer(question, () => thoseThatFit(session));
  if (!question || value?.length === 0) return null;
  if (error)
    return (
      <p class="note" role="status">
        {say("others_failed")} <Button act={retry}>{say("retry")}</Button>
      </p>
    );
  if (!value) return <p class="soft">{say("others_waiting")}</p>;
  return (
    <div>
      <h3>{say("others")}</h3>
      <ul class="others">
        {value.map(({ id, title, url, size }) => (
          <li key={id}>
            <a class="split" href={isWebAddress(url) ? url : undefined}>
              <span>{title ?? id}</span> <b>{size}</b>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
