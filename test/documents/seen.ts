import type { ModelRequest } from '../support/model.ts';

/** The documents that the model was shown, which must be under its untrusted data. */
export function documentsIn(request: ModelRequest | undefined): any[] | undefined {
  const background = request!.messages.find(({ content }) => content?.includes('"untrusted_data":'));
  return JSON.parse(background!.content!).untrusted_data.documents;
}
