import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { drop, expect, expectAccessible, figure, open, settled, test } from "./harness";
import { type } from "./shelf";

/** On the fastest default node, of speed 3, it takes 3 s. */
const CHAIN = "id,work,parents\na,6,\nb,3,a\n";
const HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", 'a"b'];

const report = (page: Page) => page.getByRole("region", { name: "Import report" });
const pick = (page: Page, ...paths: string[]) =>
  page.getByLabel("Files to open").setInputFiles(paths.map((path) => `tests/samples/${path}`));
const expectMakespan = (page: Page, seconds: number) =>
  expect.poll(() => figure(page, "makespan")).toBeCloseTo(seconds);

function paste(page: Page, text: string) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

async function exported(page: Page, item: string) {
  await page.getByRole("button", { name: "Export" }).click();
  const saving = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: item, exact: true }).click();
  return readFile(await (await saving).path());
}

test.beforeEach(({ page }) => open(page));

test("a graph opens with its trace, by row and then by process", async ({ page }) => {
  await pick(page, "nextflow/trace.txt", "nextflow/dag.dot");
  await expect(page.getByText("5 tasks, 4 edges", { exact: true })).toBeVisible();
  await expect(report(page)).toContainText("1 row of the trace did not complete");
  await expectMakespan(page, (62 + 4 + 5) / 3);
  await expectAccessible(page);
  await report(page).getByRole("button", { name: "a task for each process" }).click();
  await expect(page.getByText("3 tasks, 2 edges", { exact: true })).toBeVisible();
  await expectMakespan(page, (62.5 + 7 + 5) / 3);
});

test("guesses stay with the scenario until they are no longer true", async ({ page }) => {
  await pick(page, "snakemake/dag.dot");
  await expect(report(page)).toContainText("5 tasks have no run time");
  await drop(page, { "platform.json": '{"nodes": [{"id": "only"}]}' });
  await expectMakespan(page, 5);
  await page.reload();
  await expect(report(page)).toContainText("5 tasks have no run time");
  await drop(page, { "bench/sort/B.tsv": "s\th:m:s\n10\t0:00:10", "bench/sort/C.tsv": "s\th:m:s\n9\t0:00:09" });
  await expectMakespan(page, 14);
  await expect(report(page)).toContainText(/1 benchmark is of no job.*4 tasks have no run time/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(report(page)).toContainText("5 tasks have no run time");
  await expect(report(page)).not.toContainText("benchmark");
});

test("a pasted table runs on the cluster that was described, and can be undone", async ({ page }) => {
  const name = page.getByRole("textbox", { name: "Name", exact: true });
  const before = await name.inputValue();
  await drop(page, { "platform.json": '{"nodes": [{"id": "only", "speed": 0.5, "cores": 64}]}' });
  await expect(page.getByText("Took the platform")).toBeVisible();
  await paste(page, CHAIN);
  await expectMakespan(page, 18);
  await expect(name).toHaveValue(before);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("Synthetic", { exact: true })).toBeVisible();
});

test("a folder can be chosen", async ({ page }) => {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder" }).click();
  await (await choosing).setFiles("tests/samples/plan");
  await expect(report(page)).toContainText("plan/workflow.csv");
});

test("costs and a plan join the workflow on screen, and bad files leave it there", async ({ page }) => {
  await paste(page, CHAIN.replaceAll(",", "\t"));
  await expectMakespan(page, 3);
  await drop(page, { "costs.csv": "id;work\nb;1,5 min" });
  await expectMakespan(page, 32);
  await page.getByRole("button", { name: "Undo" }).click();
  await drop(page, { "plan.csv": "task,node,priority\na,n2,1\nb,n2,2" });
  await expectMakespan(page, 6);
  for (const [text, cause] of [
    ["digraph {\n x -> y -> x }", "bad: line 2: these tasks form a cycle: x → y → x"],
    ['{"workflow": {"tasks": [', "bad: line 1: the file is cut off"],
    ["id,work,parents,pin\nx,1,,far", '"far"'],
  ]) {
    await drop(page, { bad: text });
    await expect(page.getByRole("alert").filter({ hasText: cause })).toBeVisible();
  }
  await expectMakespan(page, 6);
});

test("opening a file keeps the work that it replaces", async ({ page }) => {
  await drop(page, { "first.csv": CHAIN });
  await expectMakespan(page, 3);
  await pick(page, "wfformat/pair.json");
  await report(page).getByRole("button", { name: "Use the 1 machine" }).click();
  await expectMakespan(page, 6.5);
  await page.getByRole("button", { name: "Go back" }).click();
  await expectMakespan(page, 3);
  await expect(report(page)).toHaveText(/^1 guess or repair1 edge has no size/);
});

test("an address is fetched only when asked, and its failures are told apart", async ({ page, baseURL }) => {
  const asked: string[] = [];
  await page.route("**/data/*", (route) => {
    const name = route.request().url().split("/").pop() ?? "";
    asked.push(name);
    if (name === "closed") return route.abort();
    return route.fulfill(name === "chain.csv" ? { body: CHAIN } : { status: 404 });
  });
  await paste(page, `${baseURL}data/gone`);
  const dialog = page.getByRole("dialog", { name: "Open" });
  const address = dialog.getByLabel("From an address");
  await expect(address).toHaveValue(/gone$/);
  await settled(page);
  expect(asked).toEqual([]);
  for (const [typed, cause] of [
    [`${baseURL}data/gone`, "error 404"],
    [`${baseURL}data/closed`, "could not be reached"],
    ["chain.csv", "starts with https://"],
  ]) {
    await address.fill(typed);
    await address.press("Enter");
    await expect(dialog.getByRole("alert")).toContainText(cause);
  }
  await expectAccessible(page);
  await address.fill(`${baseURL}data/chain.csv`);
  await address.press("Enter");
  await expect(dialog).toBeHidden();
  await expectMakespan(page, 3);
});

test("hostile names stay text in the page and in every export", async ({ page }) => {
  const chain = HOSTILE.map((name) => JSON.stringify(name)).join(" -> ");
  await drop(page, { "names.dot": `digraph { ${chain} }` });
  await expect(report(page)).toContainText(HOSTILE[0]);
  await expect(page.locator("img[onerror]")).toHaveCount(0);

  const json = async <T>(item: string) => JSON.parse(String(await exported(page, item))) as T;
  const { tasks } = await json<{ tasks: { id: string }[] }>("Schedule with transfers JSON");
  expect(tasks.map((task) => task.id)).toEqual(HOSTILE);
  const { traceEvents } = await json<{ traceEvents: { ph: string; name: string }[] }>("Trace for Perfetto JSON");
  expect(traceEvents.filter((event) => event.ph === "X").map((event) => event.name)).toEqual(HOSTILE);
  expect(String(await exported(page, "Schedule CSV"))).toContain(`\n"'=1+1",`);
  for (const item of ["Graph", "Gantt chart"]) {
    const svg = String(await exported(page, `${item} SVG`));
    expect([svg.includes("<img"), svg.includes("=1+1")]).toEqual([false, true]);
    expect((await exported(page, `${item} PNG`)).toString("latin1", 1, 4)).toBe("PNG");
  }
  for (const item of ["WfFormat 1.5 JSON", "Graphviz DOT", "Task table CSV", "Whole scenario JSON"]) {
    await drop(page, { [item]: String(await exported(page, item)) });
    await expect(report(page)).toContainText(`from ${item}`);
    await expectMakespan(page, 1);
  }
});

test("notices of refused files and of work left behind do not pile up", async ({ page }) => {
  await open(page);
  for (const name of ["one.json", "two.json"]) await drop(page, { [name]: "{" });
  await expect(page.getByRole("alert")).toHaveText([/two\.json/]);
  for (const id of ["x", "y", "z"]) {
    await drop(page, { [`${id}.csv`]: `id,work,parents\n${id},1,` });
    await expect(page.getByLabel("Name", { exact: true })).toHaveValue(id);
  }
  await settled(page);
  expect(await page.locator(".notice").allTextContents()).toEqual(["“y” is kept in Saved work.Go back"]);
});

test("a pasted workflow says how many tasks it replaced", async ({ page }) => {
  await open(page);
  await type(page, "Nodes", "5");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, CHAIN);
  await expect(page.getByText("Took the workflow from the pasted text, in place of 40 tasks.")).toBeVisible();
});

test("a plan from a file is called that when it is set aside", async ({ page }) => {
  await open(page);
  await drop(page, { "chain.csv": CHAIN });
  await expectMakespan(page, 3);
  await drop(page, { "plan.csv": "task,node\na,n1\nb,n1" });
  await page.getByRole("button", { name: "Show heft's plan" }).click();
  await expect(page.getByText("The imported plan takes 9 s. Show the imported plan")).toBeVisible();
});

test("cancelling a file's first schedule brings back the scenario before, with no word of the file", async ({
  page,
}) => {
  await open(page);
  const before = await figure(page, "makespan");
  // The next stage of work never reaches the engine, and so seems to take for ever.
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.argumentList?.[0]?.value === "advance") Worker.prototype.postMessage = post;
      else post.call(this, message, ...rest);
    };
  }`);
  await drop(page, { "chain.csv": CHAIN });
  await expect(page.getByText("2 tasks").first()).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("The last change was taken back").first()).toBeVisible();
  await expectMakespan(page, before);
  await expect(page.getByText("from chain.csv")).toBeHidden();

  await drop(page, { "chain.csv": CHAIN });
  await expectMakespan(page, 3);
  await expect(page.getByText("from chain.csv")).toBeVisible();
});
