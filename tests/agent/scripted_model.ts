// `deno run -A scripted_model.ts SCRIPT LOG COMMAND...` stands in for the model's API on loopback, and runs
// COMMAND against it. SCRIPT is a JSON list of turns, `{ say }` or `{ run }`. LOG gets each request.
const [scriptFile, log, program, ...args] = Deno.args;
const turns = JSON.parse(Deno.readTextFileSync(scriptFile));

function events({ say, run }, model) {
  const id = crypto.randomUUID().replaceAll("-", "");
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = run
    ? [
      { type: "tool_use", id: `toolu_${id}`, name: "Bash", input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify({ command: run }) },
    ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: say }];
  return [
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: run ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
  if (new URL(request.url).pathname !== "/v1/messages") return new Response(null, { status: 404 });
  const { model, tools = [], messages } = await request.json();
  // The host also asks the model small things on the side, such as a title.
  const isTurn = tools.some(({ name }) => name === "Bash");
  if (isTurn) Deno.writeTextFileSync(log, `${JSON.stringify(messages)}\n`, { append: true });
  const turn = isTurn && turns.shift() || { say: "The script has no more to say." };
  const stream = events(turn, model).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(stream.join(""), { headers: { "content-type": "text/event-stream" } });
});

const env = { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.addr.port}`, ANTHROPIC_API_KEY: "made-up-key" };
Deno.exit((await new Deno.Command(program, { args, env }).spawn().status).code);
