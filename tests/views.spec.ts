// What must hold in every tab, including those that are added later.
import { expect, expectAccessible, open, settled, test } from "./harness";

test("every tab passes axe in both themes", async ({ page }) => {
  test.slow();
  await open(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
    await expectAccessible(page);
  }
});

test("all the tabs are in sight at any width", async ({ page }) => {
  await open(page);
  for (const width of [1440, 1300, 1120, 1024, 760, 360]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(page.getByRole("tab").last()).toBeInViewport({ ratio: 0.99 });
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("every tab fits the screen, with Train and a tapped task's fields in reach", async ({ page }) => {
    await open(page);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.tap();
      await settled(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await expect(page.getByRole("button", { name: "Train", exact: true }).last()).toBeInViewport({ ratio: 1 });
    }
    await page.evaluate(() => scrollTo(0, 0));
    await expect(page.getByRole("button", { name: "Share" })).toBeInViewport({ ratio: 1 });
    await page.getByRole("tab", { name: "Table" }).tap();
    await page.getByRole("rowheader").first().tap();
    await expect(page.getByRole("region", { name: "Selection" }).getByLabel("Work")).toBeInViewport();
    await expectAccessible(page);
  });

  test("a bar leads to the curve and the results", async ({ page }) => {
    const jump = (name: string) => page.getByRole("navigation").getByRole("button", { name }).tap();
    await open(page);
    await jump("Results");
    await expect(page.locator('[data-figure="makespan"]')).toBeInViewport({ ratio: 1 });
    await jump("Views");
    // The training's worker is held back, so that its card grows only after the jump.
    let release!: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.context().route("**/worker-*.js", (route) => held.then(() => route.continue()));
    await page.getByRole("button", { name: "Train", exact: true }).tap();
    await jump("Curve");
    await expect(page.getByText("Starting", { exact: true })).toBeInViewport();
    release();
    await expect(page.getByRole("button", { name: "Train further" })).toBeAttached({ timeout: 90_000 });
    await expect(page.getByRole("heading", { name: "Training dqn" })).toBeInViewport({ ratio: 1 });
  });
});
