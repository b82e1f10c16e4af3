# Classes, modules, methods and aliases, from Ruby's own parser.
require "json"

def rows(node)
  return [] unless node.is_a?(RubyVM::AbstractSyntaxTree::Node)
  name = case node.type
         when :DEFN then node.children[0]
         when :DEFS then node.children[1]
         when :ALIAS then node.children[0].children[0]
         when :CLASS, :MODULE then node.children[0].children.last
         end
  (name ? [[name, node.first_lineno, node.last_lineno]] : []) + node.children.flat_map { |child| rows(child) }
end

ARGV.each do |path|
  puts JSON.generate(rows(RubyVM::AbstractSyntaxTree.parse_file(path)))
rescue SyntaxError
  puts "null"
end
