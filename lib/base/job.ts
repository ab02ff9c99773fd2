/** Work that can be left off and taken up again. It yields often, and returns its result. */
export type Job<Result> = Generator<void, Result>;

/** Does all of a job at once. */
export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}
