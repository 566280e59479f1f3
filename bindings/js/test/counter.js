// An endless space, for a worker.

import { Space } from "wavemeet";

export default (step) => new Space((n) => [n + step]);
