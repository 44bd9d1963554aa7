// Products of the same sort that fit and can be bought, for when this one does not.

import { useAnswer } from "../../base/answer.ts";
import { isRefusal, type Schema } from "../../base/api.ts";
import type { Alternative } from "../page.ts";
import { optionsToMatch, stockOf, valuesFor } from "../pickers/picker.ts";
import { type Session, useWidget } from "../session.ts";
import { Button } from "./parts.tsx";

const OFFERED = 3;
const MOST_CHECKED = 8; // on Shopify, each costs two requests

type Offer = Alternative & { size?: string; suits?: Schema["Suits"] | null; why?: string };

/** Products that are `alike` could take this one's place. Those for the `same_wearer` must suit her shape. */
export async function thoseThatFit(
  { shopper: { call }, page, request, guide: own }: Session,
  candidates: Alternative[],
  among: "alike" | "same_wearer",
  most: number,
) {
  const byId = new Map(candidates.slice(0, 100).map((one) => [one.id, one]));
  const guideOf = (id: string, body: Schema["ProductPage"]) => call("post", "/v1/guides/{product}", { id, body });
  const alike = (await guideOf(own.product, { others: [...byId.keys()] }))[among];
  if (!alike.length) return [];
  const { product, in_stock, skip, ...asking } = request;
  const body = { ...asking, skip_unknown: true, products: alike.map((id) => ({ id, in_stock: byId.get(id)?.stock })) };
  const { products } = await call("post", "/v1/rankings", { body }).catch((error) => {
    if (!isRefusal(error, "bad_signature")) throw error;
    return call("post", "/v1/rankings", { body: { ...body, customer: undefined } });
  });
  const found: Offer[] = [];
  const wanted = products.filter(({ suits }) => suits || among === "alike");
  for (const { product: id, size, suits } of wanted.slice(0, MOST_CHECKED)) {
    const one = byId.get(id);
    if (!one || !size || found.length === most) continue;
    if (!page.platform || !one.url) found.push({ ...one, size, suits });
    else {
      const picker = await page.platform.pickerAt(one.url);
      const guide = await guideOf(id, { options: optionsToMatch(picker), region: page.region });
      if (stockOf(guide, picker)?.includes(size))
        found.push({ ...one, suits, size: valuesFor(size, guide, picker)?.join(" / ") ?? size });
    }
  }
  return found;
}

const isWebAddress = (url = "") => /^(https?:\/\/|\/)/.test(url);

export function Alternatives() {
  const session = useWidget();
  const { say, page } = session;
  const question = page.alternatives.length ? [session.request, page.alternatives] : null;
  const { value, error, retry } = useAnswer(question, () => thoseThatFit(session, page.alternatives, "alike", OFFERED));
  if (!question || value?.length === 0) return null;
  if (error)
    return (
      <p class="note" role="status">
        {say("others_failed")} <Button act={retry}>{say("retry")}</Button>
      </p>
    );
  if (!value) return <p class="soft">{say("others_waiting")}</p>;
  return <Offers title={say("others")} offers={value} />;
}

export function Offers({ title, offers }: { title: string; offers: Offer[] }) {
  return (
    <div>
      <h3>{title}</h3>
      <ul class="others">
        {offers.map(({ id, title, url, size, why }) => (
          <li key={id}>
            <a class="split" href={isWebAddress(url) ? url : undefined}>
              <span>{title ?? id}</span> <b>{size}</b>
            </a>
            {why && <p class="soft small">{why}</p>}
          </li>
        ))}
      </ul>
    </div>
  );
}
