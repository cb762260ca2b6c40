import { start } from "viewer/start.js";
import { knightsView } from "./view.js";

start({ className: "knights", view: knightsView });
