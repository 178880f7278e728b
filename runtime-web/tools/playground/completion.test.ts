import { CompletionContext } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { complete } from "./completion.ts";

const API = [
  { owner: "", name: "floppy", kind: "namespace" },
  { owner: "", name: "_init", kind: "callback" },
];

test.each([
  ["local px, fl", undefined],
  ["for i, fl", undefined],
  ["function hero:go(x, fl", undefined],
  ["x = function(fl", undefined],
  ["local function fl", undefined],
  ["local x = fl", "floppy"],
  ["for i in pairs(fl", "floppy"],
  ["function _", "_init"],
])("at the end of `%s`, the list starts with %s", (doc, first) => {
  const context = new CompletionContext(EditorState.create({ doc }), doc.length, false);
  expect(complete(API, context)?.options[0].label).toBe(first);
});
