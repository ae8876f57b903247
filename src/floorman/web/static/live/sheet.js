import { byId } from "../table/dom.js";

byId("print").addEventListener("click", () => print());
if (location.hash === "#print") addEventListener("load", () => print());
