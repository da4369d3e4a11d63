import eng from "./eng.json" with { type: "json" };
import generic from "./generic.json" with { type: "json" };
import kik from "./kik.json" with { type: "json" };
import nbl from "./nbl.json" with { type: "json" };
import nso from "./nso.json" with { type: "json" };
import sna from "./sna.json" with { type: "json" };
import sot from "./sot.json" with { type: "json" };
import ssw from "./ssw.json" with { type: "json" };
import swa from "./swa.json" with { type: "json" };
import tsn from "./tsn.json" with { type: "json" };
import tso from "./tso.json" with { type: "json" };
import ven from "./ven.json" with { type: "json" };
import xho from "./xho.json" with { type: "json" };
import zul from "./zul.json" with { type: "json" };

export const GENERIC = generic;
export const BUILT_IN = [zul, xho, ssw, nbl, sna, nso, sot, tsn, tso, ven, swa, kik, eng];
