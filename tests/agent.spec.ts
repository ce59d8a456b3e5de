import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expectSize } from "./drawing";
import { drop, expect, expectAccessible, figure, open, settled, test } from "./harness";
import { openExample, type } from "./shelf";
import { countSoFar, press, trainingCard } from "./training";

const status = (page: Page) => trainingCard(page).getByRole("status");
const dialog = (page: Page) => page.getByRole("dialog", { name: "Agents" });
const chooseScheduler = (page: Page, name: string) =>
  page.getByRole("combobox", { name: "Scheduler" }).selectOption(name);

async function chooseAgent(page: Page, episodes: number) {
  await open(page);
  await chooseScheduler(page, "gprl");
  await type(page, "episodes", String(episodes));
}

async function trainToTheEnd(page: Page, button = "Train") {
  await press(page, button);
  await expect(status(page)).toHaveText("Done");
  return figure(page, "makespan");
}

function valuesIn(page: Page, table: string) {
  const values = page.getByRole("table", { name: table }).locator("data");
  return values.evaluateAll((all: HTMLDataElement[]) => all.map(({ value }) => Number(value)));
}

function importAgent(page: Page, name: string, text: string) {
  const file = { name, mimeType: "application/json", buffer: Buffer.from(text) };
  return dialog(page).getByLabel("Agents to import").setInputFiles(file);
}

test("the controls share the axes, and the table of gains is what each scheduler gives alone", async ({ page }) => {
  await chooseAgent(page, 400);
  const [heft, trained] = [await figure(page, "makespan"), await trainToTheEnd(page)];
  await page.getByLabel("Without learning").check();
  await page.getByLabel("Without subgraphs").check();
  await page.getByText("How the agent learns").click();
  const curve = (name: string) => page.getByRole("figure", { name: `${name} of gprl` });
  await expect(curve("Makespan")).toContainText(/Best.*Without exploration.*gprl-unlearned.*gprl-unpartitioned.*HEFT/);
  await expect(curve("Reward")).toContainText(/gprl-unlearned.*gprl-unpartitioned/);
  for (const name of ["Loss", "Exploration"]) await expect(curve(name)).toContainText("gprl-unpartitioned");

  await page.getByText("Where the gain comes from").click();
  await expect(page.getByRole("table", { name: "Gain over HEFT" })).toHaveAttribute("aria-busy", "false");
  await expectAccessible(page);
  const [first, contention, ofContention, , ofSearch, unlearned, ofPartition, last, ofLearning, total] = await valuesIn(
    page,
    "Gain over HEFT",
  );
  expect([first, last]).toEqual([heft, trained]);
  expect(total).toBeCloseTo(1 - trained / heft, 9);
  expect(ofLearning).toBeCloseTo((unlearned - trained) / heft, 9);
  expect(ofContention + ofSearch + ofPartition + ofLearning).toBeCloseTo(total, 9);

  await press(page, "Reset");
  await chooseScheduler(page, "heft-contention");
  expect(await figure(page, "makespan")).toBe(contention);
  await chooseScheduler(page, "gprl-unlearned");
  await type(page, "episodes", "400");
  expect(await trainToTheEnd(page)).toBe(unlearned);
});

test("the reward's presets and sliders decide what training favours", async ({ page }) => {
  await chooseAgent(page, 20);
  const fastest = { makespan: await trainToTheEnd(page), cost: await figure(page, "cost") };
  await page.getByText("Reward", { exact: true }).click();
  const weight = (name: string) => page.getByRole("slider", { name });
  await press(page, "Balanced");
  for (const [name, value] of Object.entries({ Makespan: "0.4", Cost: "0.3", Utilisation: "0.2", Quality: "0.1" })) {
    await expect(weight(name)).toHaveValue(value);
  }

  await press(page, "Fastest");
  await expect(weight("Makespan")).toHaveValue("1");
  await weight("Makespan").press("Home");
  await expect(page.getByRole("alert")).toHaveText("At least one weight must be more than 0.");
  await weight("Cost").press("End");
  await expect(page.getByRole("button", { name: "Fastest" })).toHaveAttribute("aria-pressed", "false");
  await expect(page.getByText("Out of date", { exact: true })).toBeVisible();
  expect(await trainToTheEnd(page)).toBeGreaterThan(fastest.makespan);
  expect(await figure(page, "cost")).toBeLessThan(fastest.cost);
});

test("an episode is stepped through, and the pretrained agent takes its highest score", async ({ page }) => {
  await open(page);
  await page.getByRole("tab", { name: "Agent" }).click();
  const table = page.getByRole("table", { name: "Scores of this decision" });
  await page.getByLabel("Subgraphs (makespan)").selectOption({ index: 0 });
  await expect(page.getByText("its scores rank the options but are not Q-values")).toBeVisible();
  for (const decision of [1, 2, 3]) {
    await expect(page.getByText(`Decision ${decision} of `)).toBeVisible();
    const values = await valuesIn(page, "Scores of this decision");
    const chosen = table.locator("[aria-current=true]");
    expect(values).toHaveLength(4);
    expect(Number(await chosen.locator("data").getAttribute("value"))).toBe(Math.max(...values));
    await expect(page.getByText(`goes to ${await chosen.locator("th").innerText()}, which has`)).toBeVisible();
    await press(page, "Next decision");
  }
  await expectAccessible(page);
  await type(page, "Nodes", "6");
  await expect(table.locator("data")).toHaveCount(6);
});

test("training goes on after a reload, from its count, curve and plan", async ({ page }) => {
  await chooseAgent(page, 1_000_000);
  await press(page, "Train");
  await expect.poll(() => countSoFar(page)).toBeGreaterThan(20);
  await press(page, "Pause");
  // The slice of work in hand ends first.
  await page.waitForTimeout(1000);
  const [count, makespan] = [await countSoFar(page), await figure(page, "makespan")];
  await page.reload();
  await expect(status(page)).toHaveText("Paused");
  expect([await countSoFar(page), await figure(page, "makespan")]).toEqual([count, makespan]);

  await press(page, "Resume");
  await expect.poll(() => countSoFar(page)).toBeGreaterThan(count);
  await expect(page.getByRole("img", { name: `resumed at ${count.toLocaleString("en")}` })).toBeVisible();
  page.once("dialog", (leaving) => leaving.accept());
  await page.reload();
  await expect(status(page)).toHaveText("Running");
  await press(page, "Stop");
  await expect(status(page)).toHaveText("Stopped");
  expect(await countSoFar(page)).toBeGreaterThanOrEqual(count);
  expect(await figure(page, "makespan")).toBeLessThanOrEqual(makespan);
  await expect(page.getByText("Out of date", { exact: true })).toBeHidden();

  await press(page, "Reset");
  await settled(page);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Results of heft" })).toBeVisible();
  await expect(trainingCard(page)).toBeHidden();
});

test("an agent is trained further, saved, exported, imported, and tried on another scenario", async ({ page }) => {
  await chooseAgent(page, 16);
  await page.getByLabel("Starting agent").selectOption("Untrained");
  await page.getByText("Seed, parameters and source").click();
  await type(page, "build-share", "1");
  await settled(page);
  const first = await trainToTheEnd(page);
  await press(page, "Train further");
  await expect.poll(() => countSoFar(page)).toBe(32);
  await expect(status(page)).toHaveText("Done");
  expect(await figure(page, "makespan")).toBeLessThanOrEqual(first);

  await press(page, "Save the agent");
  await expect(dialog(page)).toContainText("32 episodes");
  await type(page, "Agent's name", "<b>Mine");
  const download = page.waitForEvent("download");
  await press(page, "Export <b>Mine");
  const file = await readFile(await (await download).path(), "utf8");
  await importAgent(page, "cut.json", file.slice(0, file.indexOf(",", 999)));
  await expect(dialog(page).getByRole("alert")).toHaveText("cut.json: the agent's file is cut off.");
  await importAgent(page, "Copy.agent.json", file);
  await expect(dialog(page)).toContainText("32 episodes, from Copy.agent.json");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await openExample(page, "Montage");
  await page.reload();
  await chooseScheduler(page, "gprl-instant");
  await press(page, "Agents");
  await expect(dialog(page).locator("data")).toHaveCount(3);
  const [copy, mine, pretrained] = await dialog(page)
    .locator("data")
    .evaluateAll((all: HTMLDataElement[]) => all.map(({ value }) => Number(value)));
  expect(copy).toBe(mine);
  expect(mine).not.toBe(pretrained);
  await press(page, "Use <b>Mine");
  expect(await trainToTheEnd(page)).toBe(mine);
  await expect(page.getByText('It began with the saved agent "<b>Mine".')).toBeVisible();
});

test("an agent is trained on a set of scenarios, and a deleted one can be brought back", async ({ page }) => {
  await open(page);
  await type(page, "Name", "First");
  await openExample(page, "textbook");
  await chooseScheduler(page, "gprl");
  await press(page, "Agents");
  await dialog(page).getByLabel("First,").check();
  await dialog(page).getByLabel("(on screen)").check();
  await type(page, "Rounds", "2");
  await press(page, "Train a new agent");
  await expect(dialog(page)).toContainText(/2 rounds on HEFT.*, First/);
  await press(page, "Delete New agent");
  await expect(page.getByLabel("Agent's name")).toBeHidden();
  await press(page, "Bring it back");
  await expect(page.getByLabel("Agent's name")).toHaveValue("New agent");
});

test("a training that is too long for the workflow's size says so before it starts", async ({ page }) => {
  await open(page);
  const chain = Array.from({ length: 12_000 }, (_, task) => `t${task},1,${task > 0 ? `t${task - 1}` : ""}`);
  await drop(page, { "chain.csv": ["id,work,parents", ...chain].join("\n") });
  await expectSize(page, 12_000, 11_999);
  await press(page, "Train");
  const warning = page.getByRole("region", { name: "Scheduler" }).getByText(/on 12,000 tasks may take some \d+ min/);
  await expect(warning).toBeVisible();
  await expect(trainingCard(page)).toBeHidden();
  await press(page, "Start");
  await press(page, "Stop");
  await expect(status(page)).toHaveText("Stopped");
  await type(page, "episodes", "10");
  await expect(warning).toBeHidden();
});

test("the page says when the lower bound leaves little to gain", async ({ page }) => {
  await open(page);
  await expect(page.getByText(/^This plan is .* longer than the best heuristic/)).toBeVisible();
  await expect(page.getByText(/(Little|Nothing) to gain/)).toBeHidden();
  // On one core, every order takes the total work.
  await type(page, "Nodes", "1");
  await type(page, "Cores each", "1");
  await expect(page.getByText("Nothing to gain in time: heft's plan meets the lower bound.")).toBeVisible();
});
