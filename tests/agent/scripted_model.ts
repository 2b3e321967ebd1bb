// `deno run -A scripted_model.ts SCRIPT LOG COMMAND...` stands in for the model's API on loopback, and runs
// COMMAND against it. SCRIPT is a JSON list of turns, `{ say }` or `{ run }`. LOG gets each request.
// In an argument, `<model>` stands for its address.
const [scriptFile, log, program, ...args] = Deno.args;
const turns = JSON.parse(Deno.readTextFileSync(scriptFile));

function messageEvents({ say, run }, model) {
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

function responseEvents({ say, run }) {
  const id = crypto.randomUUID().replaceAll("-", "");
  const item = run
    ? {
      type: "function_call",
      call_id: `call_${id}`,
      name: "exec_command",
      arguments: JSON.stringify({ cmd: run, yield_time_ms: 30000, login: false }),
    }
    : { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: say }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

/** Claude Code's protocol and Codex's, each with its shell tool. */
const PROTOCOLS = {
  "/v1/messages": { shell: "Bash", events: messageEvents },
  "/v1/responses": { shell: "exec_command", events: responseEvents },
};

const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
  const { shell, events } = PROTOCOLS[new URL(request.url).pathname] ?? {};
  if (!events) return new Response(null, { status: 404 });
  const { model, tools = [], messages, input } = await request.json();
  // The host also asks the model small things on the side, such as a title.
  const isTurn = tools.some(({ name }) => name === shell);
  if (isTurn) Deno.writeTextFileSync(log, `${JSON.stringify(messages ?? input)}\n`, { append: true });
  const turn = isTurn && turns.shift() || { say: "The script has no more to say." };
  const stream = events(turn, model).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(stream.join(""), { headers: { "content-type": "text/event-stream" } });
});

const url = `http://127.0.0.1:${server.addr.port}`;
const env = { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "made-up-key" };
const child = new Deno.Command(program, { args: args.map((word) => word.replace("<model>", url)), env }).spawn();
Deno.exit((await child.status).code);
