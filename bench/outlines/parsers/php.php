<?php
// Types, functions, methods, constants, cases and properties, from PHP-Parser 4 (Debian: php-parser).
require 'PhpParser/autoload.php';

use PhpParser\{Node, Node\Stmt, NodeFinder, ParserFactory};

$parser = (new ParserFactory())->create(ParserFactory::PREFER_PHP7);
foreach (array_slice($argv, 1) as $path) {
    try {
        $rows = [];
        foreach ((new NodeFinder())->findInstanceOf($parser->parse(file_get_contents($path)), Node::class) as $node) {
            $isNamed = $node instanceof Stmt\ClassLike || $node instanceof Stmt\Function_
                || $node instanceof Stmt\ClassMethod || $node instanceof Stmt\EnumCase;
            $isPromoted = $node instanceof Node\Param && $node->flags;
            foreach ($isNamed ? [$node] : ($isPromoted ? [$node->var] : $node->consts ?? $node->props ?? []) as $named) {
                $line = ($isNamed && $named->name ? $named->name : $named)->getStartLine();
                if ($named->name) $rows[] = [(string) $named->name, $line, $node->getEndLine()];
            }
        }
    } catch (PhpParser\Error) {
        $rows = null;
    }
    echo json_encode($rows), "\n";
}
