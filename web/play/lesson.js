// A technique's lesson, in a dialog.

import { Teller } from "../shared/tell.js";
import { request } from "./api.js";
import { ask } from "./dialogs.js";
import { one, toast } from "./dom.js";
import { isDark } from "./preferences.js";

/** @import {Scene} from "../shared/wire.js" */

/** @param {string} technique */
export async function showLesson(technique) {
  /** @type {Scene | undefined} */
  const scene = await request("GET", `lessons/${technique}`).catch(toast);
  if (!scene?.lesson) return;
  const teller = new Teller({ ask: () => {}, point: () => {}, learnNames: () => false });
  teller.show(scene, isDark());
  one(document, "#lesson-title").textContent = scene.lesson.title;
  one(document, "#lesson .body").replaceChildren(teller.element);
  await ask("lesson");
}
