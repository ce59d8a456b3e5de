// What earlier versions of the lab wrote must keep opening.
import { readFileSync } from "node:fs";
import { expect, figure, open, test } from "./harness";
import { button, codeField, fillDatabase, finished, meanMakespan, openLab, restore, runAll } from "./lab";

const released = (name: string) => readFileSync(`tests/released/v1/${name}`, "utf8").trim();

test("a released link and file of results open", async ({ page }) => {
  await open(page, `./#${released("lab.link")}`);
  await expect(page.getByLabel("Experiment's name")).toHaveValue("HEFT and CPOP");
  await runAll(page, 2);
  expect(await meanMakespan(page, "cpop")).toBe(86);

  await page.getByLabel("Experiment to open").setInputFiles("tests/released/v1/rental.results.json");
  await finished(page, 4);
  await page.getByRole("tab", { name: "Trade-off" }).click();
  await expect(page.getByRole("region", { name: "Cheapest in time" })).toContainText("2 × small, sa10 s");

  await button(page, "Saved experiments").click();
  await expect(page.locator(".works strong")).toHaveText(["Rental", "HEFT and CPOP"]);
  await page.locator(".works strong").last().click();
  await finished(page, 2);
});

test("results in a released database open, with the code that was agreed to", async ({ page }) => {
  await openLab(page);
  await fillDatabase(page, "partita-lab-1", "experiments", released("lab-database.json"));
  await button(page, "Saved experiments").click();
  await page.getByRole("button", { name: /^Half done/ }).click();
  expect(await meanMakespan(page, "heft")).toBe(10);
  await page.getByRole("button", { name: /^(Resume|Run)$/ }).click();
  await finished(page, 2);
  // Both tasks of 10 s on the first node.
  expect(await meanMakespan(page, "mine")).toBe(20);
});

for (const total of [1, 4]) {
  test(`an entry that was stored with ${total} as its count of 2 runs is repaired`, async ({ page }) => {
    await openLab(page);
    const beyond = `, [["cell", "sample", 3], {"cell": 3, "fault": "there is no cell 3 among 2"}]]`;
    const stuck = released("lab-database.json").replace('"total": 2', `"total": ${total}`);
    await fillDatabase(page, "partita-lab-1", "experiments", total > 2 ? stuck.replace(/]$/, beyond) : stuck);
    await button(page, "Saved experiments").click();
    await page.getByRole("button", { name: /^Half done/ }).click();
    await button(page, "Resume").click();
    await finished(page, 2);
    await button(page, "Saved experiments").click();
    await expect(page.locator(".works .hint")).toHaveText(/^2 runs/);
  });
}

test("each kind of thing in a released bin is restored", async ({ page }) => {
  await open(page);
  await fillDatabase(page, "partita-bin-1", "things", released("bin-database.json"));
  for (const name of ["Pair", "Deleted", "Repeated"]) await restore(page, name);
  await button(page, "Saved work").click();
  await page.getByRole("button", { name: /^Pair/ }).click();
  await expect.poll(() => figure(page, "makespan")).toBe(17);
  await restore(page, "mine");
  await button(page, "Edit mine").click();
  await expect(codeField(page)).toHaveValue("// Kept");
  await button(page, "Done").click();
  for (const name of [/^Deleted/, /^Repeated/]) {
    await button(page, "Saved experiments").click();
    await page.getByRole("button", { name }).click();
    await finished(page, 1);
    expect(await meanMakespan(page, "heft")).toBe(80);
  }
});
