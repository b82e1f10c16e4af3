# Modules, callbacks and function clauses, from Elixir's own parser. It gives a last line only for `do` blocks.
defmodule Rows do
  @macros ~w(def defp defmacro defmacrop defguard defguardp defdelegate defmodule defprotocol defimpl)a

  def of({:defimpl, meta, [_, [{:for, {:__aliases__, _, _} = type} | _] | _]}), do: of({:defmodule, meta, [type]})

  def of({macro, meta, [head | _]}) when macro in @macros do
    for name <- name(head), do: "[#{inspect(to_string(name))},#{meta[:line]},#{meta[:end][:line] || "null"}]"
  end

  def of({:@, meta, [{kind, _, [head]}]}) when kind in [:callback, :macrocallback], do: of({:def, meta, [head]})
  def of(_), do: []

  defp name({operator, _, [head | _]}) when operator in [:when, :"::"], do: name(head)
  defp name({:__aliases__, _, names}), do: [List.last(names)]
  defp name({name, _, _}) when is_atom(name) and name != :unquote, do: [name]
  defp name(_), do: []
end

for path <- System.argv() do
  case Code.string_to_quoted(File.read!(path), token_metadata: true, warnings: false) do
    {:ok, tree} -> IO.puts("[#{tree |> Macro.prewalker() |> Enum.flat_map(&Rows.of/1) |> Enum.join(",")}]")
    _ -> IO.puts("null")
  end
end
