/** The mark of `describeWithShared`. */
const EXCUSED = '(needs ../shared)';

/** Names every skipped test, fails the run for it where skips are forbidden, and closes with the plain count. */
export default class Tally {
  #error;

  onRunComplete(_contexts, run) {
    const skipped = run.testResults
      .flatMap((file) => file.testResults)
      .filter(({ status }) => status !== 'passed' && status !== 'failed');
    const forbidden = process.env.FORBID_SKIPS ? skipped.filter(({ title }) => !title.endsWith(EXCUSED)) : [];
    if (forbidden.length > 0) this.#error = new Error('Tests were skipped, and FORBID_SKIPS is set.');

    const filtered = process.argv.some((word) => /^(-t|--testNamePattern)/.test(word));
    for (const test of filtered ? forbidden : skipped) {
      console.log(
        `${forbidden.includes(test) ? 'Failed, as skips are forbidden' : 'Skipped'}: ${test.fullName}`,
      );
    }
    const failed = run.numFailedTests + run.numRuntimeErrorTestSuites + forbidden.length;
    const count = `${run.numPassedTests} passed, ${failed} failed, ${skipped.length - forbidden.length} skipped`;
    // Jest puts its own summary after every reporter's.
    process.once('exit', () => console.log(count));
  }

  getLastError() {
    return this.#error;
  }
}
