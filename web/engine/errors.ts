/** Python declined, with a sentence for the user: bad input, not a fault. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** Python raised something other than an `InputError`: a bug, with its traceback. */
export class PythonFault extends Error {
  override name = "PythonFault";

  constructor(readonly traceback: string) {
    super(`Clear Bayes hit a fault of its own (${traceback.trim().split("\n").at(-1)}). Your work is safe.`);
  }
}

/** Python stopped, or a part of it could not be fetched. The same call may well work a second time. */
export class Interruption extends Error {
  override name = "Interruption";
}
