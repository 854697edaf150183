// A sound and a buzz when a turn comes that others have kept the player waiting for.

import { state } from "../model/state.js";
import { inBrowser } from "../wire/saved.js";
import { toggle } from "./controls.js";

const NOTES_HZ = [659, 880];
const NOTE_SECONDS = 0.12;
/** A turn that comes this soon after their own tap finds them looking. */
const ATTENTION_MS = 2000;

/** Browsers allow sound only once the page has been touched. @type {AudioContext | undefined} */
let audio;
let touchedAt = 0;

const isOn = () => inBrowser.get("quiet") === null;
const hasCompany = () => (state.table?.seats.length ?? 0) > 1;

export function noteTouch() {
  touchedAt = performance.now();
  if (!isOn() || !hasCompany()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function chime() {
  if (!isOn() || !hasCompany() || !touchedAt) return;
  if (performance.now() - touchedAt < ATTENTION_MS) return;
  navigator.vibrate?.(120);
  audio ??= new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const from = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, from).exponentialRampToValueAtTime(0.001, from + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(from);
    note.stop(from + 0.4);
  }
}

export const chimeSwitch = () =>
  toggle("Chime and buzz on my turn", isOn(), (on) => inBrowser.set("quiet", on ? null : "yes"));
