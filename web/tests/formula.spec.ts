import { readFileSync } from "node:fs";
import { button, expect, openPart, test, verdict } from "./fixtures";

test("10: the reader changes the rule, guesses, and sees the formula proved", async ({ page }) => {
  const part = await openPart(page, "formula");
  await expect(part.getByRole("img", { name: /They begin 0 and 0, 0 and 4/ })).toBeVisible();
  await expect(part).not.toContainText("Proved");
  await button(part, "They differ by a multiple of 4").click();
  await expect(part.locator(".guess")).toContainText("Right.");
  await expect(part.locator(".steps")).toContainText("mod 4 = 0");
  await expect(part.locator(".steps")).toContainText("Proved for every position.");

  await part.getByRole("radio", { name: "Any number" }).check();
  await part.getByLabel("It may take the same from both heaps").check();
  await expect(part.locator(".steps")).toHaveCount(0);
  await button(part, "The heaps are equal").click();
  await expect(part.locator(".guess")).toContainText("No. The answer: They lie on two golden lines.");
  await expect(part.locator(".steps")).toContainText("(⌊kφ⌋, ⌊kφ⌋ + k)");
  await expect(part.locator(".automaton circle").first()).toBeVisible();

  await part.getByRole("link", { name: "heaps of thirty digits" }).click();
  await expect(verdict(page)).toContainText("The player to move wins");
  await expect(verdict(page)).toContainText("proved formula");
});

test("10: every variant that the lesson offers is proved", async ({ page }) => {
  const part = await openPart(page, "formula");
  await page.getByLabel("Show all answers").check();
  for (const amounts of ["Any number", "At most 3", "An odd number"]) {
    await part.getByRole("radio", { name: amounts }).check();
    for (const name of ["from both heaps", "never be equal", "from both heaps", "never be equal"]) {
      await part.getByRole("checkbox", { name }).click();
      await expect(part.locator(".steps")).toContainText("Proved for every position.");
    }
  }
});

test("the workbench keeps proved and observed formulas apart, and a rule's text stays text", async ({ page }) => {
  const rule = 'rule["--[[<b>]] for k = 1, n // 2 do move(n - k) end"](9)';
  await page.goto(`./#workbench?position=${encodeURIComponent(rule)}`);
  const found = page.getByRole("region", { name: "Formula" });
  await button(found, "Find a formula for who wins").click();
  await expect(found).toContainText("Lost when n + 1 is a power of 2.");
  await expect(found).toContainText("Proved for every position.");
  await expect(found.locator(".automaton")).toContainText("<b>");
  await button(found, "Find a formula for the values").click();
  await expect(found).toContainText("g(2n) = n, g(2n+1) = g(n)");
  await expect(found).toContainText("Observed, not proved.");
});

test("a claim is refuted, mended, proved, and its Lean file downloaded", async ({ page, engine }) => {
  await page.goto(
    `./#workbench?position=${encodeURIComponent("rule[for k = 1, math.min(n, 3) do move(n - k) end](9)")}`,
  );
  const claim = page.getByRole("region", { name: "Claim" });
  const attempt = async (text: string) => {
    await claim.getByRole("textbox").fill(text);
    await button(claim, "Try").click();
  };
  await attempt("m % 4 == 0");
  await expect(claim.getByRole("alert")).toContainText("column 1");
  await engine.expectRefusals(1);
  await attempt("n % 3 == 0");
  await expect(claim).toContainText("False at n = 3.");
  await attempt("n % 4 == 0");
  await expect(claim).toContainText("Proved for every position.");
  await button(claim, "Write the proof for Lean").click();
  await expect(claim).toContainText("It is unchecked");
  const [file] = await Promise.all([page.waitForEvent("download"), claim.getByRole("link").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain("theorem loses (n : Nat) : Loses move n ↔ n % 4 = 0");
});

test("the lost positions are plotted over any two of a rule's numbers", async ({ page }) => {
  const moves = "for k = 1, x do move(x - k, y, z) end for k = 1, z do move(x, y, z - k) end";
  const rule = `rule[function moves(x, y, z) ${moves} if y > 0 then move(x, y - 1, z) end end](1,2,3)`;
  await page.goto(`./#workbench?position=${encodeURIComponent(rule)}`);
  const lost = page.getByRole("region", { name: "Lost positions" });
  await button(lost, "Plot the lost positions").click();
  await expect(lost.getByRole("img", { name: /as x and y. They begin 0 and 0, 0 and 2,/ })).toBeVisible();
  await lost.getByRole("group", { name: "Up" }).getByRole("radio", { name: "z" }).check();
  await lost.getByLabel("Keep y at").fill("1");
  await button(lost, "Set").click();
  await expect(lost.getByRole("img", { name: /as x and z. They begin 0 and 1, 1 and 0, 2 and 3,/ })).toBeVisible();
});
