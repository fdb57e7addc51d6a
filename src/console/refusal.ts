/** What a call from the page is answered with when it is not carried out. */
export class Refused {
  constructor(
    readonly status: number,
    /** The cause and the fix, for the person. */
    readonly error: string,
  ) {}
}
