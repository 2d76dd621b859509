import { defineConfig } from "vitest/config";

const shared = { testTimeout: 60_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    projects: [
      // These need only Node.
      {
        test: {
          ...shared,
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/tools/**"],
        },
      },
      // These need other programs on the path, and fail without them.
      {
        test: {
          ...shared,
          name: "tools",
          include: ["test/tools/**/*.test.ts"],
          testTimeout: 600_000,
        },
      },
    ],
  },
});
