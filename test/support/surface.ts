import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { createProgram } from '../../src/cli/program.ts';
import { ROOT } from './needs.ts';

/** Each command's arguments and flags. The global ones are under the empty name. */
export async function flagsByCommand() {
  const entriesOf = (command, name) => [
    [
      name,
      [
        ...command.registeredArguments.map((argument) => `<${argument.name()}>`),
        '--help',
        ...command.options.map(({ flags }) => flags.replace(/^-\w, /, '')),
      ],
    ],
    ...command.commands.flatMap((each) => entriesOf(each, `${name} ${each.name()}`.trim())),
  ];
  return new Map(entriesOf(await createProgram(() => true), ''));
}

/** A line for each export of each entry point, and for each of its arguments, members or possible words. */
export function exportLines() {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, { types }]) => types);
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: ['node'] };
  const program = ts.createProgram(
    entries.map(([, { types }]) => join(ROOT, types)),
    options,
  );
  const checker = program.getTypeChecker();
  const isOurs = (symbol) =>
    symbol.declarations?.some(
      (node) =>
        node.getSourceFile().fileName.includes('/dist/') && !node.getSourceFile().fileName.includes('node_modules'),
    );

  function membersOf(type) {
    if (type.isStringLiteral()) return [`"${type.value}"`];
    if (type.isUnion()) return [...new Set(type.types.flatMap(membersOf))];
    return type
      .getProperties()
      .filter(isOurs)
      .map(({ name, flags }) => `.${name}${flags & ts.SymbolFlags.Optional ? '?' : ''}`);
  }

  function partsOf(symbol) {
    if (!(symbol.flags & ts.SymbolFlags.Function)) return membersOf(checker.getDeclaredTypeOfSymbol(symbol));
    const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
    return signature.parameters.map(
      ({ valueDeclaration }, index) =>
        `argument ${index + 1}${checker.isOptionalParameter(valueDeclaration) ? '?' : ''}`,
    );
  }

  return entries.flatMap(([entry, { types }]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, types))))
      .flatMap((alias) => {
        const name = `${join('browsesafe-ts', entry)} ${alias.name}`;
        return [name, ...partsOf(checker.getAliasedSymbol(alias)).map((part) => `${name} ${part}`)];
      }),
  );
}
