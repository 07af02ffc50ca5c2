// A thread that plays batches of one study's games. See threads.ts.
import { workerData } from "piscina";
import { hostOf } from "./host.ts";

export default hostOf(workerData).playBatch;
