// An answer belongs to the question that it was asked for, so a late or failed one is never taken for the current one.

import { useEffect, useState } from "preact/hooks";

/** It is pending while it has neither a value nor an error. */
export interface Answer<Value> {
  value?: Value;
  error?: unknown;
  retry(): void;
}

/** Asks whenever the question's JSON changes. A null question is not asked, and has no answer. */
export function useAnswer<Question, Value>(
  question: Question | null,
  ask: (question: Question) => Promise<Value>,
): Answer<Value> {
  const [attempt, setAttempt] = useState(0);
  const [heard, setHeard] = useState<{ key: string; value?: Value; error?: unknown }>();
  const key = JSON.stringify([question, attempt]);
  useEffect(() => {
    let isCurrent = true;
    setHeard(undefined);
    if (question !== null)
      ask(question).then(
        (value) => isCurrent && setHeard({ key, value }),
        (error) => isCurrent && setHeard({ key, error }),
      );
    return () => {
      isCurrent = false;
    };
  }, [key]);
  return { ...(heard?.key === key && heard), retry: () => setAttempt((count) => count + 1) };
}

/** Something that the user sets off, one at a time. `error` is why it last failed. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  const run = async (act: () => unknown) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await act();
      setState({});
    } catch (error) {
      setState({ error });
    }
  };
  return { ...state, run };
}
