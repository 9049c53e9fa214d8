"""The page, in headless Chromium. A package, so that the browser closes before other tests start."""
