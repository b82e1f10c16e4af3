// What Python's libraries are known to do.
import { EffectTable } from "../../refactor/effects/table.ts";

const EXCEPTIONS = `ArithmeticError AssertionError AttributeError BaseException BufferError ConnectionError DeprecationWarning
	EOFError EnvironmentError Exception FileExistsError FileNotFoundError FutureWarning IOError ImportError ImportWarning
	IndexError KeyError LookupError MemoryError ModuleNotFoundError NameError NotImplementedError OSError OverflowError
	PendingDeprecationWarning PermissionError RecursionError ResourceWarning RuntimeError RuntimeWarning StopIteration
	SyntaxError SyntaxWarning SystemError TimeoutError TypeError UnicodeDecodeError UnicodeEncodeError UnicodeError
	UnicodeWarning UserWarning ValueError Warning ZeroDivisionError`;
const CONTEXT_MANAGERS = "contextmanager asynccontextmanager";
const TYPING = "overload override final no_type_check deprecated";
const PATCHES_AND_SKIPS = "mock.patch skip skipIf skipUnless expectedFailure";

export const effects = new EffectTable(
	{
		pure: {
			"": `abs all any bin bool bytearray bytes callable chr classmethod complex dict dir divmod enumerate filter float
				format frozenset getattr hasattr hash hex id int isinstance issubclass iter len list map max min object oct ord
				pow property range repr reversed round set slice sorted staticmethod str sum super tuple type zip ${EXCEPTIONS}`,
			abc: "*",
			argparse: "ArgumentParser",
			ast: "*",
			base64: "*",
			bisect: "bisect bisect_left bisect_right",
			collections: "*",
			contextlib: "*",
			contextvars: "ContextVar",
			copy: "*",
			dataclasses: "*",
			datetime: "*",
			decimal: "Decimal",
			enum: "*",
			fractions: "*",
			functools: "*",
			hashlib: "*",
			inspect: "*",
			io: "BufferedIOBase BytesIO IOBase RawIOBase StringIO TextIOBase",
			ipaddress: "*",
			itertools: "*",
			json: "JSONDecoder JSONEncoder dumps loads",
			logging: "Filter Formatter Handler getLogger",
			math: "*",
			numbers: "*",
			operator: "*",
			os: "environ.get fspath getcwd getenv path",
			pathlib: "*",
			platform: "*",
			queue: "*",
			re: "*",
			string: "*",
			struct: "*",
			sys: "__stderr__.fileno __stdin__.fileno __stdout__.fileno getdefaultencoding getfilesystemencoding intern platform version_info",
			textwrap: "*",
			threading: "Event Lock RLock Thread local",
			time: "monotonic perf_counter time",
			types: "*",
			typing: "*",
			typing_extensions: "*",
			unicodedata: "*",
			unittest: "TestCase",
			urllib: "parse",
			uuid: "*",
			weakref: "WeakKeyDictionary WeakMethod WeakSet WeakValueDictionary proxy ref",
			zoneinfo: "*",
			attr: "*",
			attrs: "*",
			click: "argument command group option",
			django: "forms utils.functional utils.translation.gettext_lazy views",
			fastapi: "APIRouter Depends Query",
			flask: "Blueprint",
			pydantic: "*",
			pytest: "fixture mark param",
			structlog: "get_logger",
		},
		givesHandle: { logging: "getLogger", pathlib: "Path PosixPath WindowsPath", threading: "Thread" },
		inert: {
			"": "property staticmethod classmethod",
			abc: "abstractmethod abstractproperty",
			contextlib: CONTEXT_MANAGERS,
			dataclasses: "dataclass",
			enum: "unique verify",
			functools: "cache cached_property lru_cache singledispatch singledispatchmethod total_ordering wraps",
			typing: `${TYPING} runtime_checkable`,
			typing_extensions: `${TYPING} runtime_checkable`,
			unittest: PATCHES_AND_SKIPS,
			warnings: "deprecated",
			attr: "s define frozen dataclass",
			attrs: "define frozen",
			deprecated: "deprecated",
			django: "utils.functional.cached_property",
			mock: "patch",
			pydantic: "dataclasses.dataclass",
			pytest: "fixture mark",
			pytest_asyncio: "fixture",
			werkzeug: "utils.cached_property",
		},
		transparent: {
			"": "staticmethod classmethod",
			abc: "abstractmethod",
			contextlib: CONTEXT_MANAGERS,
			functools: "cache lru_cache wraps",
			typing: TYPING,
			typing_extensions: TYPING,
			warnings: "deprecated",
			deprecated: "deprecated",
		},
		portable: {
			"": "staticmethod classmethod",
			contextlib: CONTEXT_MANAGERS,
			functools: "cache lru_cache",
			typing: "overload",
			typing_extensions: "overload deprecated",
			warnings: "deprecated",
			deprecated: "deprecated",
		},
		injects: { pytest: "fixture", pytest_asyncio: "fixture" },
	},
	{
		readers: `absolute as_posix copy decode encode endswith exists format get getChild is_dir is_file items join joinpath
			keys lower match read_bytes read_text replace resolve search split startswith strip sub union upper values
			with_name with_suffix`,
		accessors: "setter getter deleter",
	},
);
