import type { DocumentDoubt, Reading, UnreadReason } from '../../core/value/document.ts';
import type { ModelFailure } from '../failure.ts';
import { ILLEGIBLE } from '../transcription.ts';
import type { Transcription } from '../turn-contract.ts';
import { prepareInChildProcess } from './child-process.ts';
import { PICTURES_PER_REQUEST } from './limits.ts';

const TOO_MANY: UnreadReason = { code: 'too_many_pictures', limit: PICTURES_PER_REQUEST };

function causeOf({ failure }: ModelFailure): UnreadReason {
  if (failure === 'cannot_see') return { code: 'cannot_see' };
  return { code: failure === 'over_budget' ? 'picture_over_budget' : 'picture_failed' };
}

/**
 * Sends the pictures and scanned pages of one request to the model, to be transcribed. The pictures are only ever
 * held in memory.
 */
export class PictureReader {
  private sent = 0;
  /** The last failure. If it would hit any picture, such as a spent budget, no further one is sent. */
  failure: ModelFailure | undefined;

  /** Without `transcribe`, pictures are turned off. */
  constructor(private readonly transcribe?: (jpeg: Uint8Array) => Promise<Transcription>) {}

  /** Why no further picture can be read, if that is known. */
  get refusal(): UnreadReason | undefined {
    if (!this.transcribe) return { code: 'pictures_off' };
    const { failure } = this;
    if (failure && ['cannot_see', 'over_budget', 'unreachable'].includes(failure.failure))
      return causeOf(failure);
    return this.sent < PICTURES_PER_REQUEST ? undefined : TOO_MANY;
  }

  /**
   * Completes what was read from a file by appending the text of its pictures. If one picture fails, the whole file
   * counts as unread. Without `scannedPages`, the file itself is the picture.
   */
  async complete(reading: Reading, bytes: Uint8Array): Promise<Reading | UnreadReason> {
    const { scannedPages, ...known } = reading;
    const fits = (count: number): boolean => this.sent + count <= PICTURES_PER_REQUEST;
    if (this.refusal || !this.transcribe || !fits(scannedPages?.length ?? 1)) return this.refusal ?? TOO_MANY;
    const prepared = await prepareInChildProcess(bytes, scannedPages);
    if ('code' in prepared) return prepared;
    if (!fits(prepared.pictures.length)) return TOO_MANY;

    const texts: string[] = [];
    for (const { page, jpeg } of prepared.pictures) {
      const result = await this.transcribe(jpeg);
      this.sent++;
      if (result.kind === 'failed') return causeOf((this.failure = result));
      if (result.text) texts.push(page ? `[Page ${page}]\n${result.text}` : result.text);
    }
    const doubts: DocumentDoubt[] = reading.doubts.filter(({ code }) => code !== 'blank_pages');
    if (texts.length === 0) return { ...known, doubts };
    const transcript = texts.join('\n\n');
    if (transcript.includes(ILLEGIBLE)) doubts.push({ code: 'illegible' });
    const lead = reading.text && `${reading.text}\n\n[Scanned pages]\n`;
    return { ...known, text: lead + transcript, transcriptAt: lead.length, doubts };
  }
}
