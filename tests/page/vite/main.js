import { Lock } from "wavemeet";
import { inWorker, NoPath } from "wavemeet/worker";

const stage = document.querySelector("#stage");
const words = inWorker("Words", ["cat", "cot", "cog"]);

Promise.all([
  new Lock().distance("00", "12"),
  words.distance("cat", "cog"),
  words.distance("cat", "dog").catch((error) => error instanceof NoPath),
])
  .then(JSON.stringify, String)
  .then((text) => Object.assign(stage, { textContent: text, ariaBusy: "false" }));
