import { start } from "viewer/start.js";
import { belkanView } from "./view.js";
import { walk } from "./walk.js";

start({ className: "belkan", view: belkanView, playPage: walk });
