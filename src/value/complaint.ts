/** A problem that the user can fix. Its message names the cause and the fix, and is shown without a stack. */
export class Complaint extends Error {
  override readonly name = 'Complaint';
}
