import { connectModel } from '../../agent/model.ts';
import type { ModelSettings } from '../../config/config.ts';
import { type Diagnosis, fail, ok, warn } from './finding.ts';

const PING = {
  name: 'ping',
  description: 'Confirms that the connection works.',
  strict: true,
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
};

/** One real completion, since a list of models proves neither the quota nor that tools can be called. */
export async function modelDiagnosis(settings: ModelSettings): Promise<Diagnosis> {
  const answer = await connectModel(settings)(
    [{ role: 'user', content: 'Call the tool ping.' }],
    [{ type: 'function', function: PING }],
  );
  if (answer.kind === 'failed') {
    const { passing, failure, detail = failure } = answer;
    return fail(passing ? `${detail} Check model.baseUrl, and that the server is running.` : detail);
  }
  return answer.calls.length > 0
    ? ok(`${settings.name} answers, and calls tools.`)
    : warn(
        `${settings.name} answers, but called no tool when told to. Set model.name to one that supports tool calls.`,
      );
}
