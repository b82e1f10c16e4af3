//! Prints file, name, line and end line of each declaration that Zig 0.15's parser finds. Paths come on stdin.
const std = @import("std");
const Ast = std.zig.Ast;
const allocator = std.heap.page_allocator;

pub fn main() !void {
    var paths = std.mem.splitScalar(u8, try std.fs.File.stdin().readToEndAlloc(allocator, 1 << 24), '\n');
    while (paths.next()) |path| {
        const text = try std.fs.cwd().readFileAllocOptions(allocator, path, 1 << 26, null, .@"1", 0);
        const tree = try Ast.parse(allocator, text, .zig);
        try print(path, tree, tree.rootDecls(), true);
    }
}

fn print(path: []const u8, tree: Ast, members: []const Ast.Node.Index, is_struct: bool) !void {
    for (members) |node| {
        var one: [1]Ast.Node.Index = undefined;
        var two: [2]Ast.Node.Index = undefined;
        var name: ?Ast.TokenIndex = null;
        var value: ?Ast.Node.Index = null;
        if (tree.fullFnProto(&one, node)) |function| name = function.name_token;
        if (tree.fullContainerField(node)) |field| {
            if (!is_struct or !field.ast.tuple_like) name = field.ast.main_token;
        }
        if (tree.fullVarDecl(node)) |variable| {
            name = variable.ast.mut_token + 1;
            value = variable.ast.init_node.unwrap();
        }
        // An import is no symbol to us.
        if (value != null and std.mem.eql(u8, tree.tokenSlice(tree.firstToken(value.?)), "@import")) continue;
        const token = name orelse continue;
        if (std.mem.eql(u8, tree.tokenSlice(token), "_")) continue;
        const lines = .{ tree.tokenLocation(0, token).line + 1, tree.tokenLocation(0, tree.lastToken(node)).line + 1 };
        var buffer: [4096]u8 = undefined;
        try std.fs.File.stdout().writeAll(try std.fmt.bufPrint(&buffer, "{s}\t{s}\t{d}\t{d}\n", .{ path, tree.tokenSlice(token) } ++ lines));
        const container = tree.fullContainerDecl(&two, value orelse continue) orelse continue;
        try print(path, tree, container.ast.members, tree.tokenTag(container.ast.main_token) == .keyword_struct);
    }
}
