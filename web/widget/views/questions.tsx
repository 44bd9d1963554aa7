// The views that ask: the first questions, the tape, a size that she owns, and the one question that helps most.

import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../../base/answer.ts";
import { Refused, type Schema } from "../../base/api.ts";
import { answered, describe, FIRST_QUESTIONS, fieldAtFault, tapedPoints } from "../fields.ts";
import { read } from "../quantities.ts";
import { type Session, useWidget } from "../session.ts";
import { type Changes, type Field, type Slot, withChanges } from "../shopper.ts";
import { Footer } from "./footer.tsx";
import { Entry, useForm } from "./form.tsx";
import { Button, Problem, Sheet, UnitSwitch } from "./parts.tsx";

const ANOTHER_HEIGHT = 3; // cm; more than anyone corrects her own height by

/** Whether these look like another person's answers, which would be mixed with the first one's or saved over them. */
function seemsSomeoneElse(session: Session, changes: Changes) {
  const { answers, id } = session.profile;
  const isTaller = answers.height && changes.height && read("height", answers.height) - Number(changes.height);
  const differs =
    Math.abs(isTaller || 0) > ANOTHER_HEIGHT || (answers.sex && changes.sex && answers.sex !== changes.sex);
  return differs && (id || session.request.customer || answered(session).some((field) => !(field in changes)));
}

export function Questions() {
  const session = useWidget();
  const { say, guide, profile, shopper, slot, go } = session;
  const [isInDoubt, setInDoubt] = useState(false);
  const ways = FIRST_QUESTIONS[guide.kind];
  const asksSex = ["clothes", "shoes"].includes(guide.kind) && (!guide.sex || profile.answers.sex);
  const save = async (changes: Changes) => {
    await session.answer(changes);
    go("home");
  };
  const form = useForm((changes) => {
    const { sex, ...others } = withChanges(profile.answers, changes);
    if (!Object.keys(others).length) throw new Refused({ code: "too_little" });
    go("edit"); // so that the form stays while its answers are tried
    return seemsSomeoneElse(session, changes) ? setInDoubt(true) : save(changes);
  });
  const asSomeoneElse = async () => {
    const other = `other ${slot.replace("other ", "")}` as Slot;
    shopper.shopFor(true);
    await session.answer(form.changes(), other);
  };
  const further = answered(session).filter((field) => !ways.flat().includes(field) && !(asksSex && field === "sex"));
  if (isInDoubt && !form.error)
    return (
      <Sheet title={say("same_person")}>
        <p>
          {say("earlier_answers", {
            answers: answered(session)
              .map((field) => describe(session, field))
              .join(", "),
          })}
        </p>
        <Button kind="main" act={() => form.run(asSomeoneElse)}>
          {say("not_same")}
        </Button>
        <Button kind="plain" isBusy={form.isBusy} act={() => form.run(() => save(form.changes()))}>
          {say("same")}
        </Button>
      </Sheet>
    );
  return (
    <Sheet title={say(session.isOwn ? "find" : guide.kind === "children" ? "find_child" : "find_theirs")}>
      <form class="stack" onSubmit={form.submit}>
        {!profile.id && <p class="soft">{say("intro")}</p>}
        <UnitSwitch before={form.convert} />
        {asksSex && <Entry form={form} field="sex" />}
        {ways.map((fields, at) => (
          <Fragment key={fields[0]}>
            {at > 0 && <p class="or">{say("or")}</p>}
            <div class="grid">
              {fields.map((field) => (
                <Entry key={field} form={form} field={field} />
              ))}
            </div>
          </Fragment>
        ))}
        <Problem
          error={
            form.error ?? (fieldAtFault(session.error) !== "body" && answered(session).length > 0 && session.error)
          }
        />
        <Button kind="main" isBusy={form.isBusy}>
          {say(session.isOwn ? "show" : "show_theirs")}
        </Button>
      </form>
      {further.length > 0 && (
        <div class="links">
          {further.map((field) => (
            <Button key={field} act={() => form.run(() => save({ [field]: null }))}>
              {say("remove", { answer: describe(session, field) })}
            </Button>
          ))}
        </div>
      )}
      <Footer>
        <Button act={() => go("owned")}>{say("owned")}</Button>
        {session.advice?.size && <Button act={() => go("home")}>{say("back")}</Button>}
      </Footer>
    </Sheet>
  );
}

export function Tape() {
  const { say, guide, answer, go } = useWidget();
  const form = useForm((changes) => answer(changes).then(() => go("home")));
  return (
    <Sheet title={say("tape")}>
      <form class="stack" onSubmit={form.submit}>
        <p class="soft">{say("tape_how")}</p>
        <UnitSwitch before={form.convert} />
        {tapedPoints(guide).map((field) => (
          <Entry key={field} form={form} field={field} />
        ))}
        <Problem error={form.error} />
        <Button kind="main" isBusy={form.isBusy}>
          {say("update")}
        </Button>
      </form>
      <Button act={() => go("home")}>{say("back")}</Button>
    </Sheet>
  );
}

/** The size in which she already has this product. The API takes up to five such sizes. */
export function Owned() {
  const { say, guide, profile, label, answer, go } = useWidget();
  const action = useAction();
  const others = profile.answers.owns?.filter(({ product }) => product !== guide.product).slice(-4) ?? [];
  const save = (size: string) => answer({ owns: [...others, { product: guide.product, size }] }).then(() => go("home"));
  return (
    <Sheet title={say("which_fits")}>
      <div class="options">
        {guide.sizes.map((size) => (
          <Button key={size} kind="plain" act={() => action.run(() => save(size))}>
            {label(size)}
          </Button>
        ))}
      </div>
      {action.isBusy && <div class="waiting" />}
      <Problem error={action.error} />
      <Button act={() => go("home")}>{say("back")}</Button>
    </Sheet>
  );
}

/** It stays while its own answer is tried, so that a refusal can be put right. */
export function NextQuestion() {
  const { say, advice, answer, skip } = useWidget();
  const [pending, setPending] = useState<{ field: Schema["Question"]["field"]; isNeeded: boolean }>();
  const question = advice?.next_question && { ...advice.next_question, isNeeded: advice.outcome === "need_more" };
  const form = useForm(async (changes) => {
    const field = (question ?? pending)?.field as Field;
    if (changes[field] == null) throw new Refused({ field });
    setPending(question ?? pending);
    await answer({ [field]: changes[field] });
    setPending(undefined);
  });
  const asked = advice ? question : pending;
  if (!asked) return null;
  const pass = () =>
    form.run(() => {
      setPending(undefined);
      skip(asked.field);
    });
  return (
    <form class="ask" key={asked.field} onSubmit={form.submit}>
      <p class="soft">{say(asked.isNeeded ? "needed" : "surer")}</p>
      <Entry form={form} field={asked.field as Field} />
      <Problem error={form.error} />
      <div class="row">
        <Button kind={asked.isNeeded ? "main" : "plain"} isBusy={form.isBusy}>
          {say("update")}
        </Button>
        <Button act={pass}>{say("skip")}</Button>
      </div>
    </form>
  );
}
