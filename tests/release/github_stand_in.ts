// The calls of GitHub's REST API that the action makes, on loopback, for pull request 7 of owner/shop.
export const TOKEN = "a-token-for-tests";
const BOT = { login: "github-actions[bot]", type: "Bot" };

export class GitHub {
  comments = [];
  events = [];
  runs = [];
  /** As for a pull request from a fork. */
  isReadOnly = false;
  #server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#answer(request));

  get url() {
    return `http://127.0.0.1:${this.#server.addr.port}`;
  }

  close() {
    return this.#server.shutdown();
  }

  async #answer(request) {
    const { pathname, searchParams: query } = new URL(request.url);
    const refusal = (status, message) => Response.json({ message }, { status });
    const page = (all) => {
      const size = Math.min(Number(query.get("per_page") ?? 30), 100);
      return all.slice((Number(query.get("page") ?? 1) - 1) * size).slice(0, size);
    };
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return refusal(401, "Bad credentials");
    const writes = request.method !== "GET";
    if (pathname === "/user" || (writes && this.isReadOnly)) {
      return refusal(403, "Resource not accessible by integration");
    }
    const { body } = writes ? await request.json() : {};
    if (writes && (typeof body !== "string" || body.length > 65536)) return refusal(422, "Validation Failed");

    const call = `${request.method} ${pathname.replace("/repos/owner/shop/", "")}`;
    if (call === "GET issues/7/comments") return Response.json(page(this.comments));
    if (call === "GET issues/7/events") return Response.json(page(this.events));
    if (call === "POST issues/7/comments") {
      this.comments.push({ id: this.comments.length + 1, body, user: BOT });
      return Response.json(this.comments.at(-1), { status: 201 });
    }
    if (call === "GET actions/runs") {
      const runs = this.runs.filter(({ event, head_branch, created_at }) =>
        event === query.get("event") && head_branch === query.get("branch") &&
        created_at < query.get("created").slice(1)
      );
      return Response.json({ total_count: runs.length, workflow_runs: page(runs.toReversed()) });
    }
    const comment = this.comments.find(({ id }) => call === `PATCH issues/comments/${id}`);
    return comment ? Response.json(Object.assign(comment, { body })) : refusal(404, "Not Found");
  }
}
