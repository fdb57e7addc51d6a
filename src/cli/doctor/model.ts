import { openingMessages } from '../../agent/context.ts';
import { refusingCutContext } from '../../agent/cut-context.ts';
import { prepareInChildProcess } from '../../agent/documents/child-process.ts';
import type { ModelFailure } from '../../agent/failure.ts';
import { connectModel, shutdownDateOf } from '../../agent/model.ts';
import { declare } from '../../agent/offer.ts';
import { transcribe } from '../../agent/transcription.ts';
import type { CaseView } from '../../agent/turn-contract.ts';
import { TurnOffer } from '../../agent/turn-offer.ts';
import type { ModelSettings, ToolOrPlan } from '../../config/config.ts';
import { type Diagnosis, fail, ok, warn } from '../../core/value/diagnosis.ts';

const TRIAL_TOOL = declare('get_test_code', 'Look up the code of a connection test, given its id.', {
  type: 'object',
  properties: { id: { type: 'string' } },
  required: ['id'],
});
const TRIAL_REQUEST = 'Look up connection test ct_1, and tell me its code.';
const TRIAL_CODE = '4817';
/** A GIF of one black and one white pixel. */
const TRIAL_PICTURE = Buffer.from('R0lGODlhAgABAIAAAAAAAP///ywAAAAAAgABAAACAkQKADs=', 'base64');

function failureDiagnosis({ failure, detail = failure }: ModelFailure, lead = ''): Diagnosis {
  const advice = failure === 'unreachable' ? ' Check model.baseUrl, and that the server is running.' : '';
  return fail(lead + detail + advice);
}

/**
 * A tool call and the call after its result, with the messages and tools of a real request, since servers refuse each
 * for reasons of their own. No tool of the config is run, whatever the model calls.
 */
async function toolCallDiagnosis(settings: ModelSettings, tools: readonly ToolOrPlan[]): Promise<Diagnosis> {
  const { name } = settings;
  const request = { name: 'countersign doctor', text: TRIAL_REQUEST };
  const view: CaseView = { history: [], operations: [], request, now: new Date() };
  const declarations = [...new TurnOffer(view, { tools }).declarations(), TRIAL_TOOL];
  const messages = openingMessages(view);
  const model = refusingCutContext(connectModel(settings));

  const first = await model(messages, declarations);
  if (first.kind === 'failed') return failureDiagnosis(first);
  if (first.calls.length === 0)
    return warn(
      `${name} answers, but called no tool when it had to. Set model.name to one that calls tools.`,
    );
  const text = JSON.stringify({ untrusted_data: { id: 'ct_1', code: TRIAL_CODE } });
  const results = first.calls.map(({ id }) => ({ kind: 'result' as const, callId: id, text }));
  const second = await model([...messages, first, ...results], declarations);
  if (second.kind === 'failed') return failureDiagnosis(second, 'The call after a tool’s result failed. ');
  return second.text.includes(TRIAL_CODE)
    ? ok(`${name} calls a tool, and answers from its result.`)
    : warn(`${name} calls tools, but did not answer from the result. Score it with "countersign eval".`);
}

/** The picture goes the way of a real one, so this also shows that the libraries for pictures run on this machine. */
async function pictureDiagnosis(settings: ModelSettings): Promise<Diagnosis> {
  const prepared = await prepareInChildProcess(TRIAL_PICTURE).catch(() => undefined);
  const [picture] = prepared && 'pictures' in prepared ? prepared.pictures : [];
  if (!picture)
    return warn(
      'Pictures cannot be prepared on this machine. Install again, with optional packages included.',
    );
  const result = await transcribe(connectModel(settings), picture.jpeg);
  return result.kind === 'text'
    ? ok(`${settings.name} reads pictures.`)
    : warn(
        `${result.detail} Photos and scans will be refused. Set model.name to one that sees them, or set model.pictures to false.`,
      );
}

async function callDiagnoses(settings: ModelSettings, tools: readonly ToolOrPlan[]): Promise<Diagnosis[]> {
  const first = await toolCallDiagnosis(settings, tools);
  return first.verdict === 'ok' && settings.pictures !== false
    ? [first, await pictureDiagnosis(settings)]
    : [first];
}

async function shutdownDiagnoses(settings: ModelSettings): Promise<Diagnosis[]> {
  const date = await shutdownDateOf(settings);
  return date
    ? [warn(`${settings.name} is shut down on ${date}. Set model.name to a newer model by then.`)]
    : [];
}

export async function modelDiagnoses(
  settings: ModelSettings,
  tools: readonly ToolOrPlan[],
): Promise<Diagnosis[]> {
  return (await Promise.all([callDiagnoses(settings, tools), shutdownDiagnoses(settings)])).flat();
}
