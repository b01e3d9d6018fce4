// The report page of a board that is too large to play, which has only the graph viewer.

import { GraphViewer } from "./viewer.js";

new GraphViewer(() => {});
