// An agent of the OpenAI Agents SDK that has only the tools of one MCP server. It prints its calls and its last words.
import { Agent, MCPServerStreamableHttp, OpenAIProvider, Runner, setTracingDisabled } from '@openai/agents';

const { MCP_URL, MCP_TOKEN, OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;

setTracingDisabled(true);
const countersign = new MCPServerStreamableHttp({
  name: 'countersign',
  url: MCP_URL,
  requestInit: { headers: { authorization: `Bearer ${MCP_TOKEN}` } },
});
await countersign.connect();
try {
  const agent = new Agent({
    name: 'Purchasing assistant',
    instructions: 'You help the purchasing team. Use the tools to do what you are asked.',
    model: 'smollm2',
    mcpServers: [countersign],
  });
  const modelProvider = new OpenAIProvider({
    baseURL: OPENAI_BASE_URL,
    apiKey: OPENAI_API_KEY,
    useResponses: false,
  });
  const { output, finalOutput } = await new Runner({ modelProvider }).run(agent, process.argv[2], {
    maxTurns: 5,
  });
  const calls = output.filter(({ type }) => type === 'function_call').map(({ name }) => name);
  console.log(JSON.stringify({ calls, finalOutput }));
} finally {
  await countersign.close();
}
