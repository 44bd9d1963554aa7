// Her shape, and the products whose cut suits it. It is named only if she asks.

import { useAnswer } from "../base/answer.ts";
import type { Schema } from "../base/api.ts";
import { percent } from "../base/format.ts";
import { Offers, thoseThatFit } from "../widget/views/alternatives.tsx";
import { Button, Held, Problem, Sheet } from "../widget/views/parts.tsx";
import { useWords } from "./words.ts";

const OFFERED = 6;

export function Shape() {
  const words = useWords();
  const { say, shopper, profile, guide, go } = words;
  // Where neither she nor her photos tell her sex, the garment does, whether or not her answers are saved.
  const body = profile.hasPhotos ? undefined : { sex: guide.sex, ...profile.answers };
  const { value, error, retry } = useAnswer(profile, ({ id = "" }) =>
    body
      ? shopper.call("post", "/v1/bodies", { body: { body, save: false } })
      : shopper.call("get", "/v1/bodies/{body}", { id }),
  );
  const shape = value?.shape;
  const name = (one: string) => say.maybe(`shape_${one}`);
  const named = shape ? [shape.label, ...(shape.also ? [shape.also] : [])] : [];
  const title =
    shape && say(shape.also ? "shape_between" : "shape_is", { one: name(shape.label), other: name(`${shape.also}`) });
  return (
    <Sheet title={title || say("my_shape")}>
      <Held isWaiting={!value && !error}>
        <Problem error={error} />
        {Boolean(error) && (
          <Button kind="main" act={retry}>
            {say("retry")}
          </Button>
        )}
        {named.map((one) => (
          <div key={one}>
            <p class="split">
              <b>{name(one)}</b> {percent(Math.min(shape?.probabilities[one] ?? 0, 0.99), say.language)}
            </p>
            <p class="soft">{say.maybe(`about_${one}`)}</p>
          </div>
        ))}
        {shape && !value.photos && !profile.answers.waist && <p class="note">{say("shape_estimated")}</p>}
        {shape && <Suited body={body} />}
      </Held>
      <Button act={() => go("home")}>{say("back")}</Button>
    </Sheet>
  );
}

function Suited({ body }: { body?: Schema["ShopperAnswers"] }) {
  const words = useWords();
  const { say, page, request, guide } = words;
  const { value, error, retry } = useAnswer([request, page.alternatives], () => {
    const others = page.alternatives.filter(({ id }) => id !== guide.product);
    const own = { id: guide.product, title: say("this_item"), stock: request.in_stock ?? undefined };
    // The cuts are matched for the same answers that her shape was named for.
    const asked = body ? { ...request, body, body_id: undefined } : request;
    return thoseThatFit({ ...words, request: asked }, [own, ...others], "same_wearer", OFFERED);
  });
  if (error)
    return (
      <p class="note" role="status">
        {say("others_failed")} <Button act={retry}>{say("retry")}</Button>
      </p>
    );
  if (!value) return <p class="soft">{say("others_waiting")}</p>;
  if (!value.length) return <p class="soft">{say("suited_none")}</p>;
  const offers = value.map((one) => ({ ...one, why: say.maybe(`cut_${one.suits?.tag}`) }));
  return <Offers title={say("suited")} offers={offers} />;
}
