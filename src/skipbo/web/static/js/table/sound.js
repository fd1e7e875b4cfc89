import { recall } from "../memory.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a touch or a key.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    if (!recall("sound", true)) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** Two quiet notes for the start of your turn. */
export const chime = () => play([659, 880]);

export const fanfare = () => play([523, 659, 784, 1047]);

/** @param {number[]} notes in hertz */
function play(notes) {
  if (!audio || !recall("sound", true)) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * 0.11;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.07, start + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
