import { expect, test } from "vitest";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { pack } from "../pack.ts";

function read(content, name = "a.csv") {
  const folder = writeFolder({ "_tiny.json": JSON.stringify({ data: [name] }), "game.lua": "", [name]: content });
  const { cartridge, warnings } = pack(folder);
  return { value: JSON.parse(fromLuaString(cartridge.data?.get(name) ?? "")), warnings };
}

const CLEAN = 'name,price,weight,rare\nÉpée,1250,1.5,true\n"Bow, long",80,,false\n';
const ROWS = [
  { name: "Épée", price: 1250, weight: 1.5, rare: true },
  { name: "Bow, long", price: 80, rare: false },
];

test.each([
  ["as typed", CLEAN],
  ["by Excel", `\ufeff${CLEAN.replaceAll("\n", "\r\n").replace("true", "TRUE")}`],
  ["on an old Mac", CLEAN.replaceAll("\n", "\r").normalize("NFD")],
  ["with empty rows and columns", `\n${CLEAN.replaceAll("\n", ",,\n,,,,,\n")}  \n`],
  ["with spaces and quotes", ' name , price,weight,rare\n"Épée", "1250", 1.50e+0 ,true\n "Bow, long" ,80,"",false'],
  ["with thousands", CLEAN.replace("1250", '"1,250"')],
  ["with tabs", "name\tprice\tweight\trare\nÉpée\t1250\t1.5\ttrue\nBow, long\t80\t\tfalse"],
  ["in German", "name;price;weight;rare\nÉpée;1.250;1,5;true\nBow, long;80;;false"],
  ["in French", "sep=;\nname;price;weight;rare\nÉpée;1\u202f250;1,5;true\nBow, long;80;;false"],
])("a table saved %s reads alike", (_, text) => {
  expect(read(text)).toEqual({ value: ROWS, warnings: [] });
});

test("a .tsv file with no tabs is split by what its first row has", () => {
  expect(read(CLEAN, "a.tsv").value).toEqual(ROWS);
  expect(read("line\nHi, you\nWell, well", "a.tsv").value).toEqual([{ line: "Hi, you" }, { line: "Well, well" }]);
});

test("a .tsv cell that only starts with a quote is taken as it is", () => {
  expect(read('who\tline\nAda\t"Hi," she said.', "a.tsv").value).toEqual([{ who: "Ada", line: '"Hi," she said.' }]);
});

test("what only looks like a number stays text", () => {
  const { value } = read(
    'code,size,line,id,cells\n007,12" sword,"Hi,\n""you""",12345678901234567890,"1,2,3"\n0x10,50%,1-2,1e999,"4,5"',
  );
  expect(value).toEqual([
    { code: "007", size: '12" sword', line: 'Hi,\n"you"', id: "12345678901234567890", cells: "1,2,3" },
    { code: "0x10", size: "50%", line: "1-2", id: "1e999", cells: "4,5" },
  ]);
});

test.each([
  [`My items\n\n${CLEAN}`, "a.csv:3: this row names the columns, and the title above it is left out."],
  ["hp\n1\n2\nabout 3", 'a.csv:4: "about 3" in the column hp is not a number, so it is text.'],
  ["cost\n$5\n$7", 'a.csv:2: "$5" in the column cost is not a number, so it is text.'],
  ["hp\n#REF!", 'a.csv:2: "#REF!" in the column hp is not a number, so it is text.'],
  ['id,hp\na,"1,5"', 'a.csv:2: "1,5" in the column hp is read as 1.5.'],
  ["a;b\n1,5;2.5", 'a.csv:2: "1,5" in the column a is read as text, since other numbers have a point.'],
])("%j gets a warning", (text, warning) => {
  expect(read(text).warnings).toEqual([warning]);
});

test("a key that JSON gives twice gets a warning", () => {
  expect(read('{\n"a": {"a": 1}, // note\n"a": 2,\n}', "a.json")).toEqual({
    value: { a: 2 },
    warnings: ['a.json:3: "a" is given twice, and only the last counts.'],
  });
});

test.each([
  ["a.csv", "", "a.csv is empty"],
  ["a.csv", "a,b,a\n1,2,3", 'a.csv:1: two columns are named "a".'],
  ["a.csv", 'a,b\n"1\n1",2\nHello, you,2', 'a.csv:4: "2" is in column 3, which has no name in line 1'],
  ["a.csv", 'a,b\n"x\ny",2\n"3,4\n5,6\n', "a.csv:4: a quote is opened and never closed."],
  ["a.csv", 'id,price\na,"1,250"', 'a.csv:2: "1,250" in the column price could be 1250 or 1.25'],
  ["a.csv", Buffer.from("a\nb\ncaf\xe9", "latin1"), "a.csv is not UTF-8 text (see line 3)"],
  ["a.txt", Buffer.from("hello", "utf16le"), "a.txt:1: this has a NUL character, as UTF-16 does"],
  ["a.json", '{\n"a": 1\n"b": 2}', "a.json:3: this is not valid JSON (comma expected)."],
  ["a.json", `${"[".repeat(101)}${"]".repeat(101)}`, "a.json:1: this is nested deeper than the limit of 100."],
  ["a.txt", Buffer.alloc(2 ** 24 + 1, "a"), "a.txt is larger than the limit of 16 MB"],
])("bad file %#, %s, is refused with its line", (name, content, message) => {
  expect(() => read(content, name)).toThrow(message);
});
