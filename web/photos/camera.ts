// The live camera, how far it is tilted, and the self-timer.

import { useEffect, useRef, useState } from "preact/hooks";

export type Facing = "user" | "environment";

const RADIANS = Math.PI / 180;
const MOST_TILT = 60; // degrees; a phone beyond this is lying down or in her hand

/** The camera is on only while `facing` is given. */
export function useCamera(facing: Facing | null) {
  const [opened, setOpened] = useState<{ facing: Facing; stream?: MediaStream; hasFailed?: boolean }>();
  useEffect(() => {
    if (!facing) return;
    const video = { facingMode: facing, width: { ideal: 1600 }, height: { ideal: 1200 } };
    // A page that is not served over HTTPS has no mediaDevices.
    const opening = Promise.resolve().then(() => navigator.mediaDevices.getUserMedia({ video }));
    let isWanted = true;
    const fail = () => isWanted && setOpened({ facing, hasFailed: true });
    opening.then((stream) => {
      stream.getTracks()[0]?.addEventListener("ended", fail);
      if (isWanted) setOpened({ facing, stream });
    }, fail);
    return () => {
      isWanted = false;
      setOpened(undefined);
      opening.then((stream) => stream.getTracks().map((track) => track.stop()), fail);
    };
  }, [facing]);
  const { stream, hasFailed } = (opened?.facing === facing && opened) || {};
  // A laptop's only camera faces her, whichever was asked for.
  return { stream, hasFailed, facesHer: stream?.getVideoTracks()[0]?.getSettings().facingMode !== "environment" };
}

/** Safari gives the tilt only if it is asked during a tap. */
export function askForTilt() {
  const sensor = window.DeviceOrientationEvent as { requestPermission?(): Promise<unknown> } | undefined;
  sensor?.requestPermission?.().catch(() => {});
}

/** The degrees by which the camera points above the horizontal, where the browser says. */
export function useTilt(facesHer: boolean) {
  const [ofScreen, setOfScreen] = useState<number>();
  useEffect(() => {
    const listener = ({ beta, gamma }: DeviceOrientationEvent) => {
      // The upward part of the screen's normal, in the specification's Z-X'-Y'' rotation.
      if (beta !== null && gamma !== null)
        setOfScreen(Math.round(Math.asin(Math.cos(beta * RADIANS) * Math.cos(gamma * RADIANS)) / RADIANS));
    };
    addEventListener("deviceorientation", listener);
    return () => removeEventListener("deviceorientation", listener);
  }, []);
  if (ofScreen === undefined || Math.abs(ofScreen) > MOST_TILT) return undefined;
  return facesHer ? ofScreen : -ofScreen;
}

/** Counts down aloud, since she is too far from the screen to read it. `start` must first be called in a tap. */
export function useTimer(onZero: () => void) {
  const [left, setLeft] = useState<number>();
  const audio = useRef<AudioContext | undefined>(undefined);
  const fire = useRef(onZero);
  fire.current = onZero;
  const beep = (hertz: number, seconds: number) => {
    if (!audio.current) return;
    const tone = new OscillatorNode(audio.current, { frequency: hertz });
    tone.connect(new GainNode(audio.current, { gain: 0.3 })).connect(audio.current.destination);
    tone.start();
    tone.stop(audio.current.currentTime + seconds);
  };
  useEffect(() => {
    if (left === undefined) return;
    beep(left > 3 ? 660 : left ? 880 : 1320, left ? 0.1 : 0.4);
    if (!left) {
      setLeft(undefined);
      return fire.current();
    }
    const tick = setTimeout(() => setLeft(left - 1), 1000);
    return () => clearTimeout(tick);
  }, [left]);
  useEffect(() => () => void audio.current?.close(), []);
  const start = (seconds: number) => {
    audio.current ??= new AudioContext();
    setLeft(seconds);
  };
  return { left, start, stop: () => setLeft(undefined), buzz: () => beep(220, 0.7) };
}

/** In a voice of the device's own, so that no text goes to a speech service. */
export function speak(text: string, language: string) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find(({ lang, localService }) => localService && lang.startsWith(language.slice(0, 2)));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
